// Model-labelled, with made-up values. templates.ts explains the notation.
export const LEAKS: string = `
COUCHDB_PASSWORD=«s0fa-so-good»
ORACLE_PWD=«Or4cle_19c»
export LINODE_TOKEN=«‹h64›»
FACEBOOK_APP_SECRET=«‹h32›»
PAYLOAD_SECRET=«‹h24›»
COHERE_API_KEY="«‹a40›»"
HASURA_GRAPHQL_ADMIN_SECRET: «myadminsecretkey»
RECAPTCHA_SECRET_KEY=«6L‹w38›»
AZURE_OPENAI_KEY=«‹h32›»
VAPID_PRIVATE_KEY=«‹w43›»
SIGNING_SECRET_PREVIOUS=«‹a32›»
    3	IMAP_PASSWORD=«inb0x zero»
deploy/.env.prod:SESSION_KEY=«‹b44›»
+ export BORG_PASSPHRASE=«res1stance-futile»
setx JIRA_API_TOKEN "«ATATT3xFf‹w120›=‹u8›»"
set -gx NETLIFY_AUTH_TOKEN «‹w43›»
ENV ADMIN_PASS=«d0ckerfile»
  replicationPassword: «f0llow-the-leader»
    encryption_key: "«‹b32›»"
ansible_ssh_pass=«v4grant-box»
  clientSecret: «‹uuid›»
  routing_key: «‹h32›»
api-key = "«‹w39›»"
db.default.password="«Pl4yFramework»"
bindpw «n55-ldap»
masterauth «‹a20›»
sonar.token=«squ_‹h40›»
"github-oauth": { "github.com": "«ghp_‹a36›»" }
"DbPassword": "«AppS3ttings!»"
{"name":"ci","secret":"«‹a40›»","active":true}
"env": { "BRAVE_API_KEY": "«BSA‹w28›»" }
{"id_token":"«eyJraWQiOi‹w30›.eyJ‹w200›.‹w342›»"}
const TOKEN = "«‹a59›»";
createClient({ host: "db", password: \`«t3mplate-lit»\` })
cfg.Password = "«G0Config!»"
self.api_secret = '«‹a64›»'
var connectionPassword = @"«V3rbatim!»";
:password => "«rub1es-red»",
PASSWORD = """«Tr1ple-quoted»"""
local api_key = "«‹h40›»"
$config['encryption_key'] = '«‹a32›»';
builder.password("«Sp4ring-Boot»").build();
ftp.login(user="drop", passwd="«Ftp#Dr0p»")
signInWithEmailAndPassword(auth, "qa@corp.test", "«F1rebase-qa»")
await page.getByLabel('Password').fill('«Pl4ywright!»');
req.Header.Set("X-API-Key", "«‹a32›»")
Authorization: ApiKey «‹b58›==»
x-goog-api-key: «AIza‹w35›»
api-key: «‹h32›»
Cookie: JSESSIONID=«‹u32›»; lang=de
curl -d 'user=ana&password=«F0rm-post»' localhost:8000/login
https://hooks.corp.test/deploy?secret=«‹a24›»
https://graph.corp.test/me?fields=id&access_token=«EAA‹a90›»
otpauth://totp/Corp:ana?secret=«‹u32›»&issuer=Corp
postgresql+asyncpg://api:«4sync_pg»@pg:5432/api
clickhouse://default:«Cl1ck$house»@ch.corp.test:9000
ldaps://reader:«l00kup»@ldap.corp.test
remote.origin.url=https://ana:«‹a52›»@dev.azure.com/acme/_git/app
proxy = http://corp\\ana:«Ntlm-2027»@10.0.0.8:8080
mongodb://root:«r00tM0ngo»@mongo1:27017,mongo2:27017/?replicaSet=rs0
Grafana is at :3000, the password is «0bserve-all»
I think the password was «Kestrel1987» or something like it
the password for the test user should be «Testing#123»
password to the staging site: «sn3ak-peek»
Connect with user report and password «R3ad0nly!».
my laptop password is «cinnamon», use it for sudo
the PDF is locked, password "«Q4-results»"
it wants a password, try «Guest2027!»
Here are the creds: ana@corp.test / «L1ghthouse»
The recovery passphrase is «otter-maple-quartz-drum»
DB user: shop, DB pass: «b4sket-Case»
The Mailchimp API key is «‹h32›-us21»
Replace the old token with «‹a40›»
I generated a new secret: «‹b44›»
our license key is «‹u5›-‹u5›-‹u5›-‹u5›-‹u5›»
API token below:⏎«‹w40›»
Password for the elastic user: «‹w20›»
Initial admin password: «‹h32›»
Consumer Secret    «‹a50›»
401 for key «sk-svcacct-‹w100›»
«ghu_‹a36›» was in the debug output
can I commit «hf_‹a34›» or is that private
«r8_‹a37›»
«glsa_‹a32›_‹h8›» can read the dashboards
«PMAK-‹h24›-‹h34›»
«ntn_‹d11›‹a35›» opens the wiki
consul acl token read -token=«‹uuid›»
k3s agent --server https://10.0.0.2:6443 --token «K10‹h64›»
flyctl secrets set SMTP_PASSWORD=«Fly1ng-mail»
cqlsh -u cassandra -p «C4ssandra!» 10.0.0.5
mysqladmin -uroot -p«Adm1nPing» status
sshpass -p «Sw1tch-cfg» scp a.cfg admin@sw1:
7z x backup.7z -p«Z1pped-up»
jarsigner -keystore a.jks -keypass «S1gn-here» app.apk key0
curl -s -u «sk_test_‹a24›»: https://api.pay.test/v1/charges
ALTER USER app PASSWORD '«r0tated-Jan»';
<AccessKeySecret>«‹a30›»</AccessKeySecret>
<add name="Db" connectionString="Data Source=.;User ID=web;Password=«W3bConfig»" />
tls.key: «LS0tLS1CRUdJTi‹b200›»
key.pem-1------BEGIN ENCRYPTED PRIV¦ATE KEY-----⏎«M‹b63›⏎‹b64›»
`;

export const SAFE: string = `
HEAD detached at ‹h9›
parent ‹h40›
Subproject commit ‹h40›
correlationId: ‹uuid›, attempt 2
--hash=sha256:‹h64›
/nix/store/‹h32›-openssl-3.3.2
container ‹h64› exited with 137
chatcmpl-‹a29› used 812 tokens
dpl_‹a28› is ready
https://gist.github.com/ana/‹h32›
const cls = "Button_primary__‹a5›";
should_return_401_when_the_bearer_token_is_missing_or_malformed
UsernamePasswordAuthenticationFilter.attemptAuthentication(UsernamePasswordAuthenticationFilter.java:85)
STRIPE_PRICE_ID=price_‹a24›
TURNSTILE_SITE_KEY=0x4AAAA‹a17›
S3_KEY_PREFIX=exports/2027
AUTH_SERVICE_HOST=auth.svc.cluster.local
PASSWORD_RESET_TIMEOUT=3600
REFRESH_TOKEN_ROTATION=enabled
SECRETS_BACKEND=vault
GPG_KEY_ID=‹u16›
JWT_SECRET=
API_SECRET=xxxxxxxx
ADMIN_PASSWORD=<your password>
export DB_PASSWORD="$(cat /run/secrets/db)"
if [ -z "$API_KEY" ]; then exit 1; fi
password: !secret mqtt_password
password: $(DB_PASSWORD)
token = "\${var.github_token}"
const token = useSelector(selectAuthToken);
const isPasswordValid = await compare(password, user.passwordHash);
password: credentials.password,
apiKey: apiKey,
secret: Buffer.from(secret, "base64"),
token: null,
const secretKey = new TextEncoder().encode(env.JWT_SECRET);
cookies().set("token", token, { httpOnly: true });
export const PASSWORD_REGEX = /^(?=.*\\d).{8,}$/;
onClick={() => setShowPassword(!showPassword)}
password = Column(String(128), nullable=False)
api_key: str = Field(..., env="API_KEY")
user.set_password(raw_password)
token = secrets.token_urlsafe(32)
auth = HTTPBasicAuth(username, password)
credentials = service_account.Credentials.from_service_account_file(path)
self._token = None
password := os.Getenv("DB_PASSWORD")
Token::Ident(name) => self.resolve(name),
byte[] key = Base64.getDecoder().decode(encodedKey);
var password = Configuration["Smtp:Password"];
fun login(password: CharArray): Token
has_secure_password validations: false
"password": ["This field is required."]
"secret": false
"key": "PROJ-1482"
"tokens": 1536
secrets: inherit
imagePullSecrets:⏎  - name: regcred
auth: oauth2
credential.helper=osxkeychain
i18nKey="checkout.step2.title"
<input id="password" type={visible ? "text" : "password"} />
<h2>Reset your password</h2>
"newPassword": "Nueva contraseña",
[Reset a password](docs/admin/reset-password.md)
| \`API_TOKEN\` | Token for the billing API | required |
sqlite:///data/app.db
https://corp.test/login?next=/settings/password
ftp://anonymous@mirror.corp.test/pub
redis://:\${REDIS_PASSWORD}@redis:6379
The password is stored as a salted hash.
The password is missing from the payload
The password is case-sensitive, the email is not
What happens if the password is unicode?
Users can't change their password on Android14
Send a one-time password by SMS
The password prompt appears twice with OpenSSH9
Remove the hard-coded password from tests/e2e/login.spec.ts
Limit password attempts to 5 per 10min
The token is valid for 24h
Why is the token undefined in getServerSideProps?
Put the API key in an environment variable named MAPS_API_KEY
The secret is mounted at /var/run/secrets/app
A key point is that x86_64-unknown-linux-musl builds fail
The foreign key is fk_orders_customer_id_2024
Auth is handled by NextAuth5 now
I'll pass the token to fetchInvoicesV2 and rerun the tests
The login page uses React18 and Tailwind4
Credentials are never cached between runs
fix: don't log the password on failure (closes #902)
 create mode 100644 app/views/passwords/edit.html.erb
test auth::token::tests::expires_after_ttl ... ok
ok 14 - rejects a short password
AssertionError: expected 'Invalid password' to equal 'Wrong password'
psql: error: fe_sendauth: no password supplied
error: invalid key: user.name2
ExpiredTokenException: The security token included in the request is expired
Enter password:
Last password change : Nov 03, 2026
      --api-key string   key used to call the API
kubectl get secret app-tls -o jsonpath='{.data.tls\\.crt}'
ssh-keygen -t ed25519 -C "ana@corp.test" -f deploy_key
`;
