// Model-labelled, with made-up values. templates.ts explains the notation.
export const LEAKS: string = `
ELASTIC_PASSWORD=«kibana-and-me»
CLICKHOUSE_PASSWORD="«c1ickH0use»"
export VAULT_TOKEN=«s.‹a24›»
PAYPAL_CLIENT_SECRET=«E‹w79›»
LDAP_BIND_PW=«d1rectory»
MEILI_MASTER_KEY=«‹a32›»
N8N_ENCRYPTION_KEY=«‹b32›»
DISCORD_TOKEN=«MT‹a22›.‹w6›.‹w38›»
CRON_SECRET=«‹uuid›»
BASIC_AUTH=«metrics:Scr4pe-it»
   7→PLAID_SECRET=«‹h30›»
-FTP_PASSWORD=«upl0ads»
# OLD_DB_PASSWORD=«retired-2025»
Environment="APP_SECRET=«‹h32›»"
ARG GITHUB_TOKEN=«gho_‹a36›»
TF_VAR_db_password=«Terra#form3»
ansible_become_pass: «sud0-make-me»
    smtp_auth_password: "«al3rtManager»"
  bearer_token: «‹w40›»
oauth_token: «gho_‹a36›»
  password: «changed-on-friday»
stringData:⏎  api-token: «‹a30›»
{ "name": "DB_PASSWORD", "value": "«EcsTask#12»" }
rpcpassword=«‹a28›»
secret_access_key = "«‹b40›»"
psk="«cabin by the lake»"
PresharedKey = «‹b43›=»
sasl.jaas.config=PlainLoginModule required username="svc" password="«k4fkaPass»";
"ConnectionStrings": { "Main": "Host=db;Username=app;Password=«Np9sql!»" }
Driver={ODBC Driver 18};Server=sql1;UID=report;PWD=«0dbcPwd»;
"apiToken": "«‹a24›»",
{\\"password\\":\\"«Esc4ped!»\\",\\"remember\\":true}
auth: { user: 'mailer', pass: '«n0deMailer»' }
const ADMIN_PASSWORD = '«open-sesame»';
static let clientSecret = "«‹a32›»"
apiKey := "«‹u20›»"
AUTH_TOKEN = "«‹h40›»"  # TODO move to env
os.environ["ANTHROPIC_API_KEY"] = "«sk-ant-api03-‹w60›»"
stripe.api_key = "«sk_test_‹a99›»"
redis.Redis(host="cache", password="«r3disPy»")
ssh.connect(host, username="ubuntu", password="«Param1ko»")
new NetworkCredential("svc_sync", "«D0main!Pass»")
DriverManager.getConnection(url, "scott", "«Tig3r2027»");
.withSecretKey("«‹b40›»")
xhr.setRequestHeader("Authorization", "Bearer «‹a40›»");
'x-functions-key': '«‹w54›==»'
Proxy-Authorization: Basic «‹b32›»
X-Vault-Token: «hvs.‹w90›»
cookie: _gh_sess=«‹a60›»; tz=UTC
https://app.corp.test/reset?token=«‹h64›»
https://bucket.s3.amazonaws.com/a.pdf?X-Amz-Expires=900&X-Amz-Security-Token=«‹a120›»
https://login.corp.test/token?client_id=web&client_secret=«‹w32›»
DATABASE_URL="postgresql://neondb_owner:«npg_‹a12›»@ep-cool-1.aws.neon.tech/neondb"
CELERY_BROKER=rediss://default:«‹a30›»@eu1.cache.test:6380
sftp://partner:«Dr0p!box»@files.corp.test/in
rtsp://admin:«cam12345»@192.168.1.64/stream1
CLOUDINARY_URL=cloudinary://‹d15›:«‹w27›»@demo
url = https://kim:«ATBB‹a28›»@bitbucket.org/acme/app.git
https://acme.webhook.office.com/webhookb2/«‹uuid›@‹uuid›/IncomingWebhook/‹h32›»
the db password is «gr4nite_peak», user is reporting
FYI the VPN password is now «Fjord!Fjord2»
My Jenkins password is \`«bu1ld-b0t»\`
It should be using the password «Orchid#5521» but login fails
The admin user has password «adm1nadm1n» on the dev box
wifi password - «BlueHouse2019»
Username: kim⏎Password: «Th1sIsMine»
the password is «pineapple» if it asks
the zip's password is «inv0ices»
can you change the password from the default to «Harb0ur-Light»?
login: tester@corp.test password: «T3st!ng123»
use «Marzipan_81» as the password
Creds for staging: deploy / «St4ge-door»
My API key for the weather service is «‹h32›»
here's the bot token:⏎«‹a46›»
The webhook signing secret is «‹a32›», add it to the config
Access token: «‹w64›»
Your new token is «‹a40›». Copy it now.
Generated root password: «‹a20›»
A temporary password is generated for root@localhost: «kq7&Hs0p+dWe»
put «glpat-‹w20›» in the CI variables
«AKIA‹u16›» is the one that leaked
the key «AIza‹w35›» has no referrer limits
«dckr_pat_‹w27›»
switch to «xai-‹a80›» for the evals
«ya29.a0‹w120›» expired after an hour
npm config set //npm.corp.test/:_authToken «‹a36›»
echo «ghp_‹a36›» | gh auth login --with-token
rabbitmqctl add_user app --password «R4bbit-hole»
influx setup -u admin -p «Infl0xAdmin» -o corp
sqlcmd -S db -U sa -P '«Sql!Cmd2027»' -Q "select 1"
mariadb -h 10.0.0.9 -uapp -p«seaLion7» crm
java -Djavax.net.ssl.keyStorePassword=«trustN0one» -jar app.jar
ngrok config add-authtoken «2‹a26›_‹a21›»
nmcli dev wifi connect Office password «0ffice-Guest»
$pw = ConvertTo-SecureString "«P0werShell!»" -AsPlainText -Force
CREATE LOGIN etl WITH PASSWORD = '«Etl#Login1»';
<apiKey>«‹a32›»</apiKey>
key: |⏎  -----BEGIN PRIV¦ATE KEY-----⏎  «M‹b63›⏎  ‹b64›»⏎  -----END PRIV¦ATE KEY-----
-----BEGIN PGP PRIV¦ATE KEY BLOCK-----⏎⏎«l‹b63›⏎‹b64›»
服务器密码：«Fuwuqi@2027»
`;

export const SAFE: string = `
HEAD is now at ‹h7› Fix token expiry check
Successfully built ‹h12›
pod/api-‹h10›-x7k2p restarted 3 times
X-Request-Id: ‹uuid›
md5sum: ‹h32›  backup.tar.gz
"_id": "‹h24›"
resolved "https://registry.yarnpkg.com/js-tokens/-/js-tokens-4.0.0.tgz#‹h40›"
msg_01‹a22› stopped with end_turn
https://docs.google.com/document/d/‹w44›/edit
https://www.youtube.com/watch?v=‹w11›
tx 0x‹h64› confirmed
20270102093011_add_password_reset_tokens_to_users.rb
com.acme.security.oauth2.JwtAuthenticationTokenConverter
GOOGLE_CLIENT_ID=‹d12›-‹h32›.apps.googleusercontent.com
AZURE_TENANT_ID=‹uuid›
KEY_VAULT_NAME=kv-prod-weu-01
SECRET_NAME=prod/payments/stripe
TOKEN_TTL=15m
NEXTAUTH_URL=http://localhost:3000
MYSQL_ALLOW_EMPTY_PASSWORD=yes
POSTGRES_PASSWORD=$POSTGRES_PASSWORD
REDIS_PASSWORD=""
API_TOKEN=REPLACE_ME
CACHE_KEY_PREFIX=shop_v3
read -s -p "Password: " PASSWORD
TOKEN=$(curl -s "$URL" | jq -r .access_token)
password: process.env.SMTP_PASSWORD ?? "",
const hashedPassword = await hash(password, SALT_ROUNDS);
const key = \`\${tenantId}:\${userId}\`;
token: session?.accessToken,
secret: config.get<string>("jwt.secret"),
return { token, expiresAt };
type Credentials = { username: string; password: string };
jwt.verify(token, publicKey, { algorithms: ["RS256"] })
expect(response.body.token).toBeDefined();
password = serializers.CharField(write_only=True)
api_key = api_key or os.environ.get("API_KEY")
def verify_password(plain_password, hashed_password):
sorted(rows, key=lambda r: r.created_at)
except KeyError:⏎    pass
token, err := jwt.Parse(raw, keyFunc)
secretKey := []byte(os.Getenv("SECRET_KEY"))
password: SecretString,
this.apiKey = Objects.requireNonNull(apiKey);
public string Password { get; set; }
'password' => 'required|min:8|confirmed',
'password' => Hash::make($request->password),
validates :password, length: { minimum: 12 }
master_password = random_password.db.result
passwordSecretRef:⏎  name: smtp-login
password:⏎  type: string⏎  format: password
token: write
"token_endpoint": "https://id.corp.test/oauth/v2/token"
"total_tokens": 20481
"key": "ctrl+shift+p"
{"Key": "Environment", "Value": "production-eu1"}
"passport-jwt": "4.0.1",
"author": "Kim Osei <kim@corp.test>"
<label for="password">Password</label>
<a href="/account/password">Change password</a>
placeholder="Enter your password"
"passwordTooShort": "Use 12 characters or more",
.password-strength-meter { width: 100%; }
| password | string | The user's password |
mysql://root@localhost:3306/test
postgresql://{user}:{password}@{host}/{name}
https://mastodon.corp.test/@kim/1093
http://[::1]:8080/health
The password is compared in constant time.
The password is optional for SSO users
The default password is documented in the README
Users whose password is older than 90 days get an email
If the password is wrong three times, lock the account for 15min
The password column is varchar(60) because of bcrypt
Add a show/hide toggle to the password input on iOS17
I moved the password check to AuthService.validate()
Never put the token in localStorage; use an httpOnly cookie
The refresh token is rotated on every use (RFC6749 section 10.4)
The secret should come from process.env.SESSION_SECRET
Our API key is in the team vault under Payments
The key is to batch the writes
the cache key is built from getStableCacheKeyForRequest
The private key stays on the device; only the Ed25519 signature leaves
Login is broken on Safari/iOS since Tuesday
Login with OAuth2 and PKCE works now
credentials are loaded from ~/.aws/credentials
Both runs pass on node20 and node22
PASSED tests/test_auth.py::test_token_roundtrip[hs256]
pass_rate=0.97
JsonWebTokenError: invalid signature
401 Unauthorized: token expired at 2027-01-02T09:00:00Z
SyntaxError: Unexpected token } in JSON at position 1042
Warning: Each child in a list should have a unique "key" prop.
Using a password on the command line interface can be insecure.
secret/db-credentials created
Host key verification failed.
debug1: Offering public key: /home/kim/.ssh/id_ed25519 ED25519 SHA256:‹b43›
-rw------- 1 kim kim 411 Jan  2 09:14 deploy.key
Usage: backup [--password PASSWORD] [--token TOKEN] DIR
docker run -u root -p 5432:5432 postgres:16
git push -u origin feature/api-key-rotation-2
`;
