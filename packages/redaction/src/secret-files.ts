/** Files that exist to hold secrets. Match with dot files included; a later `!` pattern takes a file out again. */
export const SECRET_FILE_GLOBS: readonly string[] = [
  "**/.env",
  "**/.env.*",
  "!**/.env*.{example,sample,template,dist,defaults,schema}",
  "**/{credentials,.credentials}.{json,yaml,yml,toml,ini,xml,csv,txt,cfg,conf,properties,env}",
  "**/{.aws,.cargo,.gem}/credentials",
  "**/.git-credentials",
  "**/*.{pem,key,p12,pfx,ppk,jks,keystore}",
  "**/id_{rsa,dsa,ecdsa,ed25519}",
];
