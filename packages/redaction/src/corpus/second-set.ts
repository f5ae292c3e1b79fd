// Model-labelled, with made-up values. templates.ts explains the notation.
export const LEAKS: string = `
RABBITMQ_DEFAULT_PASS=«bunnyHop42»
GRAFANA_ADMIN_PASSWORD='«dash b0ard!»'
NEXTAUTH_SECRET=«‹b43›=»
CLOUDFLARE_API_TOKEN=«‹w40›»
export DIGITALOCEAN_ACCESS_TOKEN=«dop_v1_‹h64›»
SUPABASE_SERVICE_ROLE_KEY=«eyJhbGciOiJIUzI1NiIsInR5cCI6IkpXVCJ9.eyJ‹w90›.‹w43›»
ALGOLIA_ADMIN_KEY=«‹h32›»
set MINIO_SECRET_KEY=«minio-local-9»
  - KEYCLOAK_ADMIN_PASSWORD=«kc.admin.1»
API_KEY_WEATHER=«‹a30›»
.env.local:3:RESEND_API_KEY=«re_‹a8›_‹a24›»
declare -x SONAR_TOKEN="«‹h40›»"
adminPassword: «Prom-0perator»
  bind_password: '«Ld@pBind9»'
client-key-data: «LS0tLS1CRUdJTi‹b120›»
  jwt-secret: «‹b32›»
webhook_secret = "«whsec_‹a32›»"
master_password = "«rds-Terraform-01»"
storePassword=«upload-Key5»
signing.password=«gradleSign7»
{"username":"qa@corp.test","password":"«Qa!Tester1»"}
{"refresh_token": "«1//0g‹w70›»", "expires_in": 3599}
"SecretAccessKey": "«‹b40›»",
"SessionToken": "«IQoJb3JpZ2lu‹b200›»",
{ accessKeyId: '«ASIA‹u16›»', region: 'eu-west-1' }
private static final String DB_PASS = "«j4vaRocks»";
let apiSecret: &str = "«‹a40›»";
#define WIFI_PASSWORD "«garage-door-5»"
const char* password = "«esp32home»";
$smtp->Password = '«ph9mailer»';
config.secret_token = '«‹h96›»'
app.secret_key = b'«‹a24›»'
await page.fill('#password', '«E2e-user-77»');
jwt.sign(payload, '«shh-very-s3cret»', { expiresIn: '1h' })
smtp.login("alerts@corp.test", "«‹a16›»")
sql.Open("mysql", "root:«g0pher»@tcp(127.0.0.1:3306)/app")
headers = {"Ocp-Apim-Subscription-Key": "«‹h32›»"}
PRIVATE-TOKEN: «‹w20›»
> authorization: token «‹h40›»
Set-Cookie: connect.sid=«s%3A‹w32›.‹a43›»; Path=/; HttpOnly
grant_type=password&username=kim&password=«Kim%402027»&scope=read
https://api.corp.test/export?format=csv&apikey=«‹u16›»
wss://stream.corp.test/ws?token=«‹a26›»
mysql://shop:«Zx9!qq»@10.2.0.7/shop
jdbc:postgresql://db:5432/crm?user=crm&password=«crmPr0d»&ssl=true
smtp://apikey:«‹a22›»@smtp.corp.test:587
HTTPS_PROXY=http://jdoe:«Proxy%2399»@proxy.corp.test:3128
pip install --index-url https://ci:«‹a32›»@pypi.corp.test/simple tools
fatal: unable to access 'https://x-access-token:«ghs_‹a36›»@github.com/acme/api.git/'
SENTRY_DSN=https://«‹h32›»@o12345.ingest.sentry.io/678
https://api.telegram.org/bot«‹d9›:AA‹w33›»/getMe
ok the root password is «n0rthW1nd» but don't commit it
Password is «Welcome1»
sudo password: «tulip-99-fox»
You can sign in with maria@corp.test / «Demo!2027»
The keystore passphrase is "«purple monkey dishwasher»".
Set the Postgres password to «pg_N3w_2027» and restart
I tried with the password '«letmein»' and got a 401
our test account's password is «marmalade».
new pwd is «Xk4$mm20»
the temp password was «‹a12›», it expires tomorrow
Here is the API key: «‹a36›»
use this token «‹w48›» when you call the admin endpoint
The client secret for the staging app is «‹a32›»
I pasted the key below⏎⏎«sk-or-v1-‹h64›»
try with «gsk_‹a52›» instead
why does «rk_live_‹a48›» give permission denied
Invalid API key provided: «sk_test_1234567890¦abcdefghij»
Error: bad credentials for «xoxp-‹d11›-‹d11›-‹d12›-‹h32›»
«shpat_‹h32›» is what the Shopify admin gave me
«lin_api_‹a40›»
«AGE-SECRET-KEY-1‹u58›»
twine upload -u __token__ -p «pypi-AgEIcHlwaS5vcmc‹w80›» dist/*
tailscale up --authkey=«tskey-auth-‹a12›-‹a32›»
kubeadm join 10.0.0.1:6443 --token «‹h6›.‹h16›»
helm install db bitnami/postgresql --set auth.postgresPassword=«h3lmChart»
docker run -e MSSQL_SA_PASSWORD=«Sql@Server22» -p 1433:1433 mssql
mysqldump -h db -u backup -p'«b4ck up»' shop > shop.sql
mongosh --username root --password «m0ngoRoot» --host db
az login --service-principal -u app -p «‹w34›» --tenant corp
ldapsearch -x -D cn=admin -w «dirMgr2027» -b dc=corp
curl --user "api:«‹h32›»" https://api.mailer.test/v3/messages
gpg --batch --passphrase «gnu-privacy-8» -d secrets.gpg
heroku config:set COOKIE_SECRET=«‹a40›»
ALTER ROLE reporting WITH ENCRYPTED PASSWORD '«rep0rts»';
db.createUser({ user: "app", pwd: "«mongoApp1»", roles: [] })
<property name="hibernate.connection.password" value="«hib3rnate»"/>
<string name="maps_api_key">«AIza‹w35›»</string>
Endpoint=sb://bus.servicebus.windows.net/;SharedAccessKeyName=Root;SharedAccessKey=«‹b43›=»
| Admin password | «Adm-portal-31» |
+-----BEGIN EC PRIV¦ATE KEY-----⏎+«‹b64›⏎+‹b64›⏎+‹b35›=»⏎+-----END EC PRIV¦ATE KEY-----
SSH_KEY="-----BEGIN OPENSSH PRIV¦ATE KEY----- «‹b70› ‹b70›» -----END OPENSSH PRIV¦ATE KEY-----"
db.corp.test:5432:orders:app:«pgp4ssfile»
DEPLOYER_PRIVATE_KEY=«0x‹h64›»
MNEMONIC="«ripple onion velvet canal amber sketch noble orbit lunar fabric dune walnut»"
2027-01-02 09:14:07 DEBUG connecting user=etl password=«Etl_n1ght» host=dw
DbConfig(host='db', user='app', password='«reprLeak3»')
le mot de passe est «Bonjour#75»
パスワードは«Sakura2027»です
пароль от базы: «Zima2027!»
`;

export const SAFE: string = `
Merge ‹h40› into ‹h40›
index ‹h7›..‹h7› 100644
trace_id=‹h32› span_id=‹h16›
"session_id": "‹uuid›"
"tool_use_id": "toolu_01‹a22›"
ETag: "‹h32›"
checksum = "‹h64›"
golang.org/x/crypto v0.31.0 h1:‹b43›=
dist/assets/index-‹w8›.js   143.2 kB
uses: actions/checkout@‹h40› # v4
customer cus_‹a14› paid invoice in_‹a24›
arn:aws:secretsmanager:eu-west-1:123456789012:secret:prod/db-‹a6›
KMS_KEY_ID=‹uuid›
Key fingerprint is SHA256:‹b43›
gpg: using RSA key ‹u16›
test_user_cannot_reset_password_with_expired_token_after_24_hours
handleOAuth2AuthorizationCodeCallbackWithPkceVerifier
const { accessToken, refreshToken } = await exchange(code);
const secret = crypto.randomBytes(32).toString("hex");
user.password = await argon2.hash(dto.password);
password: z.string().min(8).max(72),
token: Optional[str] = None
api_key=settings.OPENAI_API_KEY,
password = form.cleaned_data["password1"]
secret = Rails.application.credentials.secret_key_base
Password: cfg.DB.Password,
let token = lexer.next_token()?;
private String password;
$password = $_POST['password'];
const [password, setPassword] = useState("");
<PasswordInput password={password} onChange={setPassword} />
password = var.db_password
password: <%= ENV["DATABASE_PASSWORD"] %>
spring.datasource.password=\${SPRING_DB_PASSWORD}
client_secret: !env CLIENT_SECRET
STRIPE_SECRET_KEY=sk_test_xxxxxxxxxxxxxxxxxxxxxxxx
OPENAI_API_KEY=sk-...
SECRET_KEY=<generate with openssl rand -hex 32>
export NPM_TOKEN="$1"
set PASSWORD=%1
mongodb://<username>:<password>@cluster.corp.test
redis://localhost:6379/0
git@github.com:acme/secrets-manager.git
https://cdn.corp.test/npm/react@18.3.1/umd/react.js
https://docs.corp.test/auth/tokens#refresh-token-rotation
ACCESS_TOKEN_EXPIRE_MINUTES=30
PASSWORD_MIN_LENGTH=12
AUTH_PROVIDER=auth0
AUTH_ENABLED=true
JWT_PRIVATE_KEY_PATH=./keys/jwt.pem
GOOGLE_APPLICATION_CREDENTIALS=/home/kim/.config/gcloud/sa.json
BCRYPT_SALT_ROUNDS=12
tokenizer = AutoTokenizer.from_pretrained("bert-base-uncased")
pad_token = "<|endoftext|>"
--color-token: #1a73e8;
existingSecret: postgres-credentials
automountServiceAccountToken: false
id-token: write
persist-credentials: false
key: \${{ runner.os }}-node-\${{ hashFiles('**/package-lock.json') }}
queryKey: ["invoices", customerId],
if (event.key === "ArrowDown") move(1);
KeyError: 'customer_id_v2'
duplicate key value violates unique constraint "users_email_key"
Duplicate entry '42' for key 'PRIMARY'
the Redis key is user:1042:sessions
The password is never written to the log.
Make sure the password is long enough
The password was changed on 2026-11-03 by an admin.
When the password is empty, show an error
Password hashing now uses PBKDF2-HMAC-SHA512 with 210000 rounds
Move the password validation to utils/validators2.ts
I forgot my password and the reset email never arrives
The token is refreshed in useAuthSession before each request
The API key is missing from the request headers
Store the secret in 1Password, not in the repo
The signing key was rotated in commit ‹h7›
Token usage went from 12k to 9k per request
We pass user_id to get_orders and the tests pass on Python3.12
second pass: 1532ms
ok   corp.test/api/auth  0.412s
✓ rejects an expired token (23 ms)
Tests: 3 failed, 118 passed, 121 total
error TS2339: Property 'password' does not exist on type 'User'.
Access denied for user 'app'@'172.18.0.3' (using password: YES)
[sudo] password for kim:
remote: Support for password authentication was removed on August 13, 2021.
PasswordAuthentication no
WWW-Authenticate: Bearer realm="api", error="invalid_token"
Set-Cookie: locale=en-GB; Max-Age=31536000
"forgotPassword": "Forgot your password?",
"confirmPassword": "Passwort bestätigen",
FORGOT_PASSWORD: "/auth/forgot-password",
RESET_PASSWORD = "auth/RESET_PASSWORD"
@param {string} password - The user's plain-text password
SELECT id, password_hash FROM users WHERE email = $1
UPDATE users SET password = ? WHERE id = ?
ssh -p 2222 deploy@10.0.0.4
psql -U app -p 5433 -d orders
curl -u "$USER:$PASS" https://ci.corp.test
openssl genrsa -out server.key 4096
-----BEGIN PUBLIC KEY-----⏎‹b64›⏎-----END PUBLIC KEY-----
Log in with Google/GitHub or a magic link
密码错误，请重试
`;
