// Model-labelled, with made-up values. templates.ts explains the notation.
export const LEAKS: string = `
NEO4J_PASSWORD=«gr4phs-everywhere»
MAIL_PASSWORD=«‹a14›»
export HCLOUD_TOKEN=«‹a64›»
AUTH0_CLIENT_SECRET='«‹w64›»'
PUSHER_APP_SECRET=«‹h20›»
AIRFLOW__CORE__FERNET_KEY=«‹w43›=»
MAPBOX_ACCESS_TOKEN=«sk.eyJ‹w60›.‹w22›»
ADMIN_JWT_SECRET=«‹b22›==»
API_TOKEN_SALT=«‹b22›==»
WORDPRESS_DB_PASSWORD: «blogging»
RAILS_MASTER_KEY=«‹h32›»
RESTIC_PASSWORD="«four little ducks»"
services/api/.env:12:OKTA_API_TOKEN=«00‹w40›»
>  MQTT_PASS=«s3nsors!»
            "Env": ["PATH=/usr/bin", "PG_PASSWORD=«Insp3cted»"],
CF_API_KEY = «‹h37›»
    rootPassword: "«Bitn@mi-root»"
vault_mysql_password: «Ans1ble_Vault»
  secretKey: «‹a40›»
  token: «‹a6›.‹a48›»
auth_token = "«‹uuid›»"
admin_password = «Gr@fana2027»
[client]⏎user=backup⏎password=«myCnf#1»
mavenPassword=«s0natype-pub»
_password="«‹b24›»"
npmAuthToken: «‹a36›»
"Jwt": { "Key": "«‹a44›»", "Issuer": "corp" }
"primaryKey": null, "accountKey": "«‹b86›==»"
"passphrase": "«tin-roof-rusted»",
{"access_token":"«‹w60›»","token_type":"bearer"}
{'user': 'etl', 'passwd': '«pyMy5ql»', 'db': 'dw'}
export const OPENWEATHER_API_KEY = '«‹h32›»';
const client = new Client({ auth: "«secret_‹a43›»" });
session({ secret: '«c00kie-monster»', resave: false })
private readonly string _apiKey = "«‹a32›»";
final password = '«Flutt3r!dev»';
const dbPassword = "«g0-to-prod»"
@api_token = "«‹a20›»"
my $passwd = '«p3rlMonk»';
Sys.setenv(CENSUS_API_KEY = "«‹h40›»")
props.put("mail.smtp.password", "«J4vaMail»");
cy.get('[name=password]').type('«Cypr3ss!»')
HTTPBasicAuth('reporter', '«R3port-me»')
hmac.new(b"«‹a32›»", body, hashlib.sha256)
WiFi.begin("HomeNet", "«4rdu1no-net»");
authorization: \`Bearer «‹a48›»\`
-H "DD-API-KEY: «‹h32›»"
X-Auth-Token: «‹w43›»
Authorization: Bot «‹a26›.‹w6›.‹w38›»
POST /login username=lee&passwd=«L33%21pass»
https://api.weather.test/v2/now?q=Oslo&api_key=«‹h32›»
http://plex.corp.test:32400/library?X-Plex-Token=«‹w20›»
mssql+pyodbc://etl:«W4rehouse%21»@sql1/dw
nats://worker:«n4ts-pass»@10.1.1.3:4222
https://elastic:«‹a20›»@search.corp.test:9243
socks5://u1234:«pr0xyPw»@gw.proxy.test:1080
"dep": "git+https://«ghp_‹a36›»:x-oauth-basic@github.com/acme/dep.git"
SLACK_WEBHOOK=https://hooks.slack.com/services/«T0‹u8›/B0‹u9›/‹a24›»
The SFTP password they sent is «Wq7!pLz3»
btw password's «Tang3rine» now
the router password is «48213907»
our shared password is '«blue tiger lamp»'
Try password «Autumn-Leaf7» for the second account
I reset it, new password: «c0ld-Brew-2»
The password for user svc_backup was changed to «B4ckup#Night».
ssh in as pi (password «r4spberry»)
email: demo@corp.test⏎password: «demo1234»
log in as admin:«Sup3rUser!» and open the settings page
Passphrase for the deploy key is «lantern-m0ss-river»
the bearer token is «‹a52›»
Use API key «‹a28›» for the sandbox
my OpenAI key is «sk-‹a48›», please wire it up
the secret access key is «‹b40›»
Token: «‹h48›»
Your client secret:⏎⏎    «‹w40›»
http://127.0.0.1:8888/lab?token=«‹h48›»
Root Token: «hvs.‹a24›»
Unseal Key 1: «‹b44›»
Using generated security password: «‹uuid›»
«glrt-‹w20›» registers the runner
«pplx-‹a48›» stopped working
it printed «sbp_‹h40›» in the log
«GOCSPX-‹w28›»
«dapi‹h32›» is the Databricks one
«xapp-1-A0‹u9›-‹d13›-‹h64›»
export MYSQL_PWD='«n0 prompt»'
argocd login cd.corp.test --username admin --password «Arg0-cd-pw»
gitlab-runner register --registration-token «GR1348941‹w20›»
smbclient //nas/share -U 'kim%«N4sShare»'
mount -t cifs //nas/x /mnt -o username=kim,password=«C1fsMount»,vers=3.0
openssl pkcs12 -export -passout pass:«Exp0rt-p12» -out a.p12
htpasswd -bc .htpasswd ops «Ng1nxGate»
wrangler secret put --api-key=«‹w40›»
CREATE USER 'app'@'%' IDENTIFIED WITH mysql_native_password BY '«N4tive!pw»';
<Password>«Un4ttended!»</Password>
<user username="tomcat" password="«s3rvlet»" roles="manager-gui"/>
const pem = "-----BEGIN RSA PRIV¦ATE KEY-----\\n" +⏎  "«M‹b63›\\n" +⏎  "‹b64›»\\n" +
Mein Passwort lautet «Herbst!2027»
비밀번호는 «Seoul2027!» 입니다
`;

export const SAFE: string = `
Cherry-picked from commit ‹h40›
Digest: sha256:‹h64›
{"level":"info","reqId":"‹w21›","msg":"token refreshed"}
job ‹u26› queued
i-0‹h16› is in subnet-0‹h16›
"contentHash": "‹b86›=="
<script src="a.js" integrity="sha384-‹b64›"></script>
Change-Id: I‹h40›
price_1‹a23› belongs to prod_‹a14›
https://www.figma.com/file/‹a22›/Login-flow
_ZN4auth12TokenManager13refresh_tokenERKNSt7__cxx1112basic_string
CreatePasswordResetTokenCommandHandlerIntegrationTests
INVALID_OR_EXPIRED_PASSWORD_RESET_TOKEN_ERROR_MESSAGE
COGNITO_USER_POOL_ID=eu-west-1_‹a9›
OAUTH_CLIENT_ID=‹a32›
AUTH_COOKIE_NAME=__Host-session
JWT_ALGORITHM=RS256
SECRET_MANAGER_REGION=eu-central-1
SSL_KEY=/etc/ssl/private/site.key
TOKENIZERS_PARALLELISM=false
KEYCLOAK_REALM=corp-staging2
DB_PASSWORD=changeme
SMTP_PASSWORD=  # ask the ops team
GH_TOKEN: \${{ github.token }}
: "\${API_TOKEN:?API_TOKEN is required}"
echo "$REGISTRY_PASSWORD" | docker login -u "$REGISTRY_USER" --password-stdin
password: {{ .Values.db.password | b64enc | quote }}
secret = data.vault_generic_secret.db.data["password"]
const apiKey = c.req.header("x-api-key");
const passwordSchema = z.string().regex(/[A-Z]/);
accessToken: tokens.access_token,
password: hashed,
token = token.trim().toLowerCase();
if (!token) throw new UnauthorizedError("Missing token");
const csrfToken = document.querySelector('meta[name="csrf-token"]').content;
interface Login { password?: string; token: string | null }
setPassword(e.target.value)
router.post("/reset-password", resetPassword);
secret_key: SecretStr
password = request.POST.get("password", "")
token = jwt.encode(claims, settings.SECRET_KEY, algorithm="HS256")
parser.add_argument("--api-key", help="Key for the service")
conn = connect(user=user, password=password, host=host)
for key, value in config.items():
Token  string    \`db:"token"\`
password, ok := r.BasicAuth()
let secret = std::env::var("APP_SECRET")?;
char password[MAX_PASSWORD_LEN + 1];
String token = header.substring(7);
@Value("\${jwt.secret}")
t.string :password_digest, null: false
"password": { "type": "string", "minLength": 8 }
"credentials": "same-origin"
auth: required
tokenUrl: /api/v1/login/access-token
key: topology.kubernetes.io/zone
sort_key = "createdAt#orderId"
"primaryKey": "customer_id"
<Route path="/forgot-password" element={<ForgotPassword />} />
<TextField type="password" label="Password" />
password_label: Passwort
"auth.password.reset": "Reset password"
amqp://localhost:5672
https://user@dev.azure.com/acme/app/_git/app
https://api.corp.test/items?sort_key=name&page_token=
https://<user>:<token>@github.com/acme/app.git
The password is only sent over HTTPS.
The password is too short
The old password is still accepted after a change, which is the bug
Is the password visible in the network tab?
Change the password policy to require 2FA for admins
Password managers such as KeePassXC2 can't fill the form
The password reset link points to localhost:3000 in production
Ask for the password again before deleting an account
I did not find the password in config/database.yml
The token is null on the first render
Tokens are signed with HS256 and live for 15m
The API key was revoked yesterday, so the tests are skipped
This secret is injected by the ExternalSecretsOperator at start
The key difference is in parseIso8601Duration
Press any key to continue
The auth middleware is registered in src/server/app.ts
Each pass takes about 250ms on an M2
Login fails with error AADSTS50126 for guest users
Sign in with Apple and Google are both supported
feat(auth): hash passwords with argon2id (#1284)
 src/auth/token.service.ts | 42 +++++---
  ● AuthService › refuses a wrong password
npm ERR! code E401 Incorrect or missing password.
redis.exceptions.AuthenticationError: invalid username-password pair
ERROR: Invalid token: Signature has expired
W: GPG error: NO_PUBKEY ‹u16›
Adding password for user ops
passwd: password updated successfully
Prompt tokens: 12,480  Completion tokens: 633
password:  12 bytes
  -t, --token <TOKEN>   Token to authenticate with [env: APP_TOKEN]
scp -P 2222 dist.tgz deploy@web1:/srv
mysql --protocol=tcp -P 3306 -u app -p
ssh-rsa AAAAB3NzaC1yc2E‹b200› ci@runner
Bitte gib dein Passwort ein.
`;
