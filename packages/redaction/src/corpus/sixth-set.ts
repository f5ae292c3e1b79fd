// Model-labelled, with made-up values. templates.ts explains the notation.
export const LEAKS: string = `
MARIADB_PASSWORD=«d0lphin-friend»
INFLUXDB_ADMIN_TOKEN=«‹w86›==»
export BUILDKITE_AGENT_TOKEN=«‹a50›»
ZOOM_CLIENT_SECRET=«‹a32›»
BETTER_AUTH_SECRET="«‹b43›=»"
MISTRAL_API_KEY=«‹a32›»
EMAIL_HOST_PASSWORD = '«dj4ngo-mail»'
COSMOS_KEY=«‹b86›==»
WEBHOOK_SIGNING_KEY=«‹h48›»
  PGADMIN_DEFAULT_PASSWORD: «elephants»
    9	TWITTER_ACCESS_TOKEN_SECRET=«‹a45›»
infra/prod.env:4:REDIS_AUTH=«‹a32›»
-      - SA_PASSWORD=«Str0ngEn0ugh!»
HOME=/root⏎WANDB_API_KEY=«‹h40›»⏎SHLVL=1
$Env:NUGET_API_KEY="«oy2‹a43›»"
KEYSTORE_PASSWORD ?= «m4kefile»
      password: «Compose_2027»
  hashSalt: "«‹a24›»"
  service_key: «‹h32›»
  secret_id: null⏎  secret_key: «‹a32›»
db_password = "«tfv4rs-local»"
auth_pass «k33palive»
mail.password = «Pr0perties»
license_key: «‹h36›NRAL»
X509_PASSPHRASE=«c3rt-unlock»
"password":"«‹a16›»","email":"ops@corp.test"
"authToken": "«‹uuid›»"
"client_secret":"«GOCSPX-‹w28›»","redirect_uris":["http://localhost"]
{"key":"DATABASE_PASSWORD","value":"«P0stman-env»","enabled":true}
data: { apiKey: '«‹a24›»', region: 'eu' }
const password = "«Hardc0ded!»";
let secretKey = '«‹h32›»'
openai.api_key = "«sk-‹a20›T3BlbkFJ‹a20›»"
app.config["SECRET_KEY"] = "«fl4sk-dev-key-99»"
Password = "«C5harp-init»",
val dbPassword = "«k0tlin&co»"
smtpPassword: "«G0-struct»",
password: "«el1xir-repo»",
$db_pass = "«Ph9-legacy»";
pymysql.connect("db1", "shop", "«Py-mysql-3»", "shop")
api = Client(account_sid, auth_token="«‹h32›»")
driver.find_element(By.ID, "password").send_keys("«S3lenium!»")
new UsernamePasswordCredentials("svc", "«Ap4che-http»")
headers: { Authorization: 'Token «‹h40›»' }
< set-cookie: auth_token=«‹a48›»; Secure
-H 'x-hasura-admin-secret: «‹a32›»'
Authorization: Bearer «‹uuid›»
apikey: «eyJhbGciOiJIUzI1NiJ9.eyJ‹w80›.‹w43›»
curl --data '{"password":"«Curl-b0dy»"}' localhost:3000/session
GET /feed.xml?auth=«‹a32›» 200
https://app.corp.test/callback#access_token=«‹w50›»&expires_in=3600
https://fn.azurewebsites.test/api/run?code=«‹w54›==»
postgres://postgres.abcd:«Sup4base-db»@pooler.corp.test:6543/postgres
amqp://celery:«c3lery»@rabbit//
https://jenkins:«11‹h32›»@ci.corp.test/job/app/build
imaps://ana%40corp.test:«M4il%20box»@imap.corp.test
git remote set-url origin https://ana:«github_pat_‹a22›_‹a59›»@github.com/ana/app
sqlserver://db:1433;database=app;user=sa;password=«Pr1sma!sql»;encrypt=true
The root password on the new VM is «Hetz-n3r-box»
password is «Banana$plit9», username is my email
they gave me the password «Tmp-8842-x» for the portal
The Redis password should be «c4che-m0ney», not the old one
the password's just «qwerty123»
Our demo password is «lighthouse».
when it asks for a passphrase, enter «s1lver-b1rch»
Sign in as owner@corp.test with the password "«first light»"
user ana, pw «H0liday!»
Login: admin⏎Pass: «R0uter-adm»
I set my password to «NewY3ar2027» and it still fails
«Fr0sty-Morning» is my password
The Algolia admin key is «‹h32›»
this is the personal access token: «‹a52›»
token is «‹w36›» (expires Friday)
The shared secret is «‹a20›»
Paste this API key into the form:⏎⏎«‹a40›»
Secret key: «‹b40›»
Your one-time password is «‹d6›».
Admin password set to: «‹a18›»
«sk-ant-admin01-‹w90›» lists the workspaces
does «ghr_‹a76›» need refreshing
«xoxe-1-‹a100›»
remove «AKIA‹u16›» from the history
«tvly-‹a32›» hit its quota
«figd_‹w40›»
«pscale_tkn_‹w43›» is for the branch
«sntrys_eyJ‹a80›_‹a43›»
«SG.‹w22›.‹w43›» sends the invoices
vercel deploy --prod --token «‹a24›»
snyk auth «‹uuid›»
doctl auth init --access-token «‹h64›»
psql "host=db user=app password=«C0nninfo» dbname=app"
redis-cli -u redis://default:«‹a32›»@cache.corp.test:6379
docker build --build-arg NPM_TOKEN=«‹a36›» .
terraform apply -var 'admin_password=«Az-vm-P4ss»'
mongo admin -u root -p «M0ng0-shell»
useradd -m deploy && echo 'deploy:«D3ploy-me»' | chpasswd
GRANT ALL ON shop.* TO 'web'@'%' IDENTIFIED BY '«w3b-grant»';
<entry key="api.secret">«‹a32›»</entry>
-----BEGIN DSA PRIV¦ATE KEY-----⏎Proc-Type: 4,ENCRYPTED⏎DEK-Info: AES-128-CBC,‹u32›⏎⏎«M‹b63›⏎‹b64›»
管理员密码为 «Guanli#888»
`;

export const SAFE: string = `
Bisecting: ‹h40› is the first bad commit
tree ‹h40›
Your branch is behind by 3 commits (‹h7›..‹h7›)
order ‹uuid› was refunded
"shasum": "‹h40›"
sha256sum: ‹h64› *app.iso
"eventId": "evt_‹a24›"
call_‹a24› returned 3 rows
https://www.notion.so/acme/Auth-design-‹h32›
nonce="‹b22›=="
useRefreshAccessTokenOnWindowFocusWithExponentialBackoff
spring.security.oauth2.resourceserver.jwt.issuer-uri=https://id.corp.test
FIREBASE_PROJECT_ID=shop-‹h5›
AUTH0_DOMAIN=acme.eu.auth0.com
SESSION_COOKIE_SECURE=True
TOKEN_ISSUER=billing-api
PASSWORD_HASHER=argon2
API_KEY_HEADER=X-Api-Key
SSH_KEY_NAME=deploy-2027
PRIVATE_KEY_FILE=certs/dev.key
PUBLIC_KEY=‹b43›=
CLIENT_SECRET=your_client_secret
MAIL_PASSWORD=null
SLACK_TOKEN=xoxb-your-token
PASSWORD=$(openssl rand -base64 24)
unset AWS_SECRET_ACCESS_KEY
NODE_AUTH_TOKEN: \${{ secrets.NPM_TOKEN }}
password: "#{ENV['DB_PASSWORD']}"
password = "%(db_password)s"
client_secret = azuread_application_password.app.value
const { password, ...safeUser } = user;
const token = req.headers.authorization?.split(" ")[1];
refreshToken: newRefreshToken,
password: faker.internet.password(),
secret: env.AUTH_SECRET,
apiKey = options.apiKey ?? readKeyFromDisk();
token: z.string().uuid(),
await user.comparePassword(candidate)
const MIN_PASSWORD_LENGTH = 10;
logger.info("Password changed", { userId });
password: Mapped[str] = mapped_column(String(60))
access_token = response.json()["access_token"]
password = input("New password: ")
secret = client.get_secret_value(SecretId=name)
headers = {"Authorization": f"Bearer {token}"}
tokens = text.split()
key := fmt.Sprintf("user:%d", id)
ErrInvalidToken = errors.New("invalid token")
pub fn hash_password(password: &str) -> Result<String> {
private final PasswordEncoder passwordEncoder;
CancellationToken token = default
$token = $request->bearerToken();
params.require(:user).permit(:email, :password)
"password": "Hasło"
"apiKey": ""
"key": "Escape"
"token": "keyword.control.import"
secretProviderClass: azure-kv-prod
tls:⏎  secretName: shop-tls
auth: none
key: app.kubernetes.io/name
<input name="api_key" placeholder="sk-...">
<th>Password</th>
aria-label="Show password"
## Password rotation
- [ ] Add password strength meter (zxcvbn4)
| Password | Required on first login |
mongodb://localhost:27017/test
https://corp.test/blog/2026/why-passwords-fail
postgres://$DB_USER:$DB_PASSWORD@$DB_HOST/app
https://corp.test/search?q=api+key+rotation
The password is checked against the breach list first.
The password is not trimmed before hashing
Each password is salted
I think the password is wrong
The password rules differ between web and iOS18
Show a warning when the password is reused
Set the password to an empty string to disable login
The admin password comes from Vault at deploy time
Write a test for password reset with a 30-minute expiry
The token is passed as a query parameter, which ends up in logs
That token was issued for a different audience
Generate an API key under Settings > Developer
The secret is base64-encoded in the manifest
The key is missing in de-DE.json
the partition key is tenantId_createdAt_v2
Auth tests are flaky on windows-2022 only
Let's pass the config to createS3UploadClient instead
Log in with SSO, then open /admin/users
No credentials are needed for the public bucket
chore: bump passport from 0.6.0 to 0.7.0
 M src/components/PasswordField.tsx
FAIL  tests/token.test.ts > refreshes once
  3 passing (41ms)
ValueError: password cannot be longer than 72 bytes
ORA-01017: invalid username/password; logon denied
fatal: could not read Password for 'https://ana@corp.test': terminal prompts disabled
Error: secretOrPrivateKey must have a value
Token: gho_************************************
Retype new password:
  --secret-file PATH   read the secret from PATH
aws secretsmanager get-secret-value --secret-id prod/api/db2
gh secret list --repo acme/api
`;
