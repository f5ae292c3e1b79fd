// Model-labelled, with made-up values. templates.ts explains the notation.
export const LEAKS: string = `
DATABASE_PASSWORD=«m0untain-Goat»
export STRIPE_SECRET_KEY=«sk_live_‹a24›»
POSTGRES_PASSWORD: «postgres123»
      MYSQL_ROOT_PASSWORD: «rootpw»
JWT_SECRET=«supersecretvalue»
SESSION_SECRET="«keyboard cat on a roof»"
const apiKey = "«‹a32›»";
api_key: «‹h32›»
{"client_id":"web","client_secret":"«‹w40›»"}
aws_secret_access_key = «‹b40›»
aws_access_key_id = «AKIA‹u16›»
The staging password is «Tr0ub4dor&3», can you try it?
my password is «swordfish»
use the password «hunter22» to log in as admin
The password for the read replica is «r3plica!2027».
I changed the admin password to "«correct horse battery»" this morning
pw: «Summer2026!»
Log in as ops with password «0ps-Winter-44» and check the queue
here's my token: «ghp_‹a36›»
use «ghp_aaaaaaaaaaaaaaaaaaaaaaaa¦aaaaaaaaaaaa» for the API
«github_pat_‹a22›_‹a59›»
OPENAI key «sk-proj-‹w80›» is rate limited
«sk-ant-api03-‹w93›AA»
export SLACK_BOT=«xoxb-‹d12›-‹d13›-‹a24›»
https://hooks.slack.com/services/«T‹u10›/B‹u10›/‹a24›»
https://discord.com/api/webhooks/«‹d18›/‹w68›»
postgres://app:«s3cr3tpass»@db.internal:5432/orders
mongodb+srv://svc:«p@ss/w0rd»@cluster0.abcde.mongodb.net/test
redis://:«‹a20›»@cache:6379/0
git clone https://oauth2:«glpat-‹w20›»@gitlab.corp.test/team/app.git
origin https://«‹h40›»@github.com/acme/app.git (fetch)
amqps://guest:«guestpass»@mq.corp.test/vhost
curl -H "Authorization: Bearer «‹w43›»" https://api.corp.test/v1/me
curl -u deploy:«Dep1oyer» https://ci.corp.test/job
curl -H 'X-Api-Key: «‹uuid›»' localhost:8080
Authorization: Basic «‹b27›=»
mysql -u root -p«Maria1234» shop
PGPASSWORD=«letmein» psql -h db -U app
docker login -u ci -p «‹a18›» registry.corp.test
sshpass -p '«rasp berry»' ssh pi@10.0.0.4
redis-cli -h cache -a «‹a16›» ping
wget --password=«f1lesrv» ftp://files.corp.test/a.tgz
kubectl create secret generic db --from-literal=password=«K8s!pass»
vault login «hvs.‹w60›»
CREATE USER app WITH PASSWORD '«gr33nTea»';
ALTER USER 'root'@'localhost' IDENTIFIED BY '«newroot»';
Server=db;Database=shop;User Id=sa;Password=«Str0ng#Pass»;Encrypt=true
DefaultEndpointsProtocol=https;AccountName=files;AccountKey=«‹b86›==»;EndpointSuffix=core.windows.net
<password>«nexus-d3ploy»</password>
<add key="SmtpPassword" value="«Ma1lRoom»" />
spring.datasource.password=«tiger»
define('DB_PASSWORD', '«wp_9xKq2»');
'password' => '«lara-vel-88»',
SECRET_KEY = 'django-insecure-«‹a30›#k@(x»'
secret_key_base: «‹h128›»
password = os.getenv("DB_PASSWORD", "«devpass99»")
const secret = process.env.JWT_SECRET || "«fallback-s1gning-value»";
ds.setPassword("«oracle11»");
val apiToken: String = "«‹a28›»"
token := "«‹h40›»"
- name: REDIS_PASSWORD⏎  value: «cache-me-0utside»
ENV NPM_TOKEN «‹uuid›»
//registry.npmjs.org/:_authToken=«npm_‹a36›»
machine api.corp.test login bot password «‹a14›»
"auths": {"ghcr.io": {"auth": "«‹b48›»"}}
-----BEGIN RSA PRIV¦ATE KEY-----⏎«‹b64›⏎‹b64›⏎‹b22›==»⏎-----END RSA PRIV¦ATE KEY-----
"private_key": "-----BEGIN PRIV¦ATE KEY-----\\n«‹b64›\\n‹b64›»\\n-----END PRIV¦ATE KEY-----\\n"
     1→-----BEGIN OPENSSH PRIV¦ATE KEY-----⏎     2→«‹b70›⏎     3→‹b70›»
cookie was «eyJhbGciOiJIUzI1NiJ9.eyJ‹w40›.‹w43›»
Cookie: theme=dark; sessionid=«‹a32›»
GET /v1/items?limit=5&access_token=«‹w32›» HTTP/1.1
https://maps.googleapis.com/maps/api/js?key=«AIza‹w35›»
https://files.blob.core.windows.net/c/a.zip?sv=2024-01-01&sp=r&sig=«‹a40›%3D»
TWILIO_AUTH_TOKEN=«‹h32›»
MAILGUN_KEY=«key-‹h32›»
SENDGRID: «SG.‹w22›.‹w43›»
huggingface-cli login --token «hf_‹a34›»
The Datadog API key is «‹h32›», it belongs to the EU site
«Blu3berry!» is the wifi password
Das Passwort ist «Sonne2026»
数据库密码是«Zhongwen88»，请连接
la contraseña es «Verano#2026»
TELEGRAM_BOT_TOKEN=«‹d10›:AA‹w33›»
    12	SMTP_PASS=«abcd efgh ijkl mnop»
+ENCRYPTION_KEY=«‹h64›»
APP_KEY=«base64:‹b43›=»
PrivateKey = «‹b43›=»
wpa_passphrase=«coffee4guests»
requirepass «‹a24›»
aws configure set aws_secret_access_key «‹b40›»
keytool -list -keystore app.jks -storepass «andr0id-rel»
openssl enc -aes-256-cbc -pass pass:«Backup2027» -in db.sql
credentials are admin / «Adm1n!2027»
**Password:** \`«qa-Env-7731»\`
client = OpenAI(api_key="«‹a48›»")
psycopg2.connect(host="db", user="app", password="«plainword»")
requests.get(url, auth=("svc", "«Svc#4417»"))
$env:AZURE_CLIENT_SECRET = "«‹a3›8Q~‹w34›»"
echo "root:«T00r-t00r»" | chpasswd
DB_PASSWORD: \${DB_PASSWORD:-«localdev77»}
`;

export const SAFE: string = `
commit ‹h40› (HEAD -> main)
Revert ‹h40› because the token refresh broke
request id ‹uuid› failed with 502
"integrity": "sha512-‹b86›=="
image: nginx@sha256:‹h64›
AbstractSingletonProxyFactoryBeanConfigurationProcessor
const token = await getAccessToken(user);
const password = req.body.password;
password: string;
apiKey: process.env.OPENAI_API_KEY,
password = getpass.getpass("Password: ")
self.password = password
token = tokens[index + 1]
API_KEY=
API_KEY=your-api-key-here
DB_PASSWORD=\${DB_PASSWORD}
password: "{{ vault_db_password }}"
token: \${{ secrets.GITHUB_TOKEN }}
export GITHUB_TOKEN=$(gh auth token)
Authorization: Bearer <token>
curl -H "Authorization: Bearer $TOKEN" https://api.corp.test
headers["Authorization"] = \`Bearer \${token}\`;
postgres://user:password@localhost:5432/db
postgres://app:\${PGPASSWORD}@db/app
https://registry.npmjs.org:443/@types/node
ssh://git@github.com:22/acme/app.git
http://localhost:3000/users/@alice
max_tokens: 4096
"input_tokens": 182734, "output_tokens": 912
MAX_TOKEN_LENGTH=128000
TOKEN_URL=https://auth.corp.test/oauth2/token
PASSWORD_FILE=/run/secrets/db_password
PWD=/home/dana/work/app
OLDPWD=/srv/www
SSH_AUTH_SOCK=/tmp/ssh-‹a10›/agent.4411
The password is incorrect.
The password is hashed with argon2id before it is stored.
Passwords must be at least 12 characters long.
The password field is required
Reset the password for user42 and email them
Add a "forgot password" link to the login page
The password reset flow is broken since v2.14.0
Why does the password check use SHA-256 and not bcrypt?
Rotate the API key every 90 days
The token expires after 3600 seconds
The secret is stored in AWS Secrets Manager
All 214 tests pass in 12.4s
PASS src/auth/login.test.ts (5.2 s)
--- PASS: TestTokenRefresh (0.02s)
pass the userId2 argument to the handler
<input type="password" name="password" autocomplete="current-password">
"password": "Password",
"password": "Mot de passe",
errors.password = "Password must contain a digit";
<li key={item.id}>
key: "settings.notifications.email_v2"
cache key: ‹h40›
key = "uploads/2027/01/‹uuid›.png"
Idempotency-Key: ‹uuid›
PRIMARY KEY (tenant_id, created_at)
password VARCHAR(255) NOT NULL,
password = models.CharField(max_length=128)
Password string \`json:"password"\`
pub api_key: Option<String>,
def login(user: str, password: str) -> Token:
if (password === confirmPassword) {
credentials: "include",
secretName: tls-wildcard-2027
secretKeyRef:⏎  name: db-credentials⏎  key: password
const TOKEN_KEY = "auth_token";
localStorage.getItem("access_token")
["password", "email", "username"]
token_type: "Bearer"
{ type: "Punctuator", token: "=>" }
Unexpected token '<', "<!DOCTYPE "... is not valid JSON
npm_config_user_agent=pnpm/9.1.0
from huggingface_hub import hf_hub_download
pip install scikit-learn sk-learn-extra-utilities
task-runner-configuration-v2-staging
ssh-ed25519 AAAAC3NzaC1lZDI1NTE5‹b48› dana@laptop
-----BEGIN CERTIFICATE-----⏎‹b64›⏎-----END CERTIFICATE-----
if (pem.startsWith("-----BEGIN PRIV¦ATE KEY-----")) return parsePkcs8(pem);
STRIPE_PUBLISHABLE_KEY=pk_test_‹a24›
data:image/png;base64,‹b120›
docker run -p 8080:80 -u 1000:1000 nginx
mysql -u root -p shop < dump.sql
mkdir -p build/output && cp -a dist build
docker login --username ci --password-stdin
  --password string   Password for the registry
Author: Dana Keyes <dana@corp.test>
/etc/passwd: root:x:0:0:root:/root:/bin/bash
src/auth/password.ts:42:  const hash = await bcrypt.hash(password, 12);
git checkout -b fix/PROJ-4821-password-reset
nextPageToken: "‹a24›"
password: ********
Enter passphrase for key '/home/dana/.ssh/id_ed25519':
FATAL: password authentication failed for user "app_rw2"
Permission denied (publickey,password).
"jsonwebtoken": "^9.0.2",
AKIAIOSFODNN7EXAMPLE
请输入密码，至少8位
`;
