// Words that point at a topic without being synonyms of it. Before the colon: what a Stage on the topic is called.
// After it: what a question about the topic tends to mention.

const TABLE = `
deploy release rollout 发布 部署: prod production staging hotfix canary tag version ship live downtime revert undo broken secret artifact changelog 上线 回滚 灰度 版本
local setup development build 本地 构建: laptop machine desk clone checkout install run compile docker editor simulator offline without locally newcomer 环境 电脑 编译
test verification evaluation qa 测试 评估: flaky ci pass fail red green regression mock fixture try real improve better worse accuracy prove assert confident 回归 通过
monitoring alert oncall runbook observability 监控 告警 值班: notice detect page wake night dashboard metric graph slow down healthy spike degrade worse overload outage 发现 报警 变慢 故障 流量
auth login session permission 登录 权限 认证: password account access lock fired leaver impersonate token role admin revoke mfa 2fa identity 密码 账号 离职
security secret threat 安全 密钥: attacker hacker leak steal key api_key password credential vulnerability exploit malicious untrusted stranger inject compromise 泄露 攻击 漏洞
privacy gdpr personal pii 隐私 个人: name address phone_number email consent forget erase track identify individual customer_data anonymous third-party stranger 电话 手机 姓名 住址 身份证 注销
billing payment subscription pricing purchase 支付 计费 订阅: money card charge pay price invoice trial free plan upgrade declined receipt renew owe cost bank 付款 扣款 收费 金额 付钱
refund return dispute 退款 售后: money_back damaged faulty complain compensate 赔偿 退钱 退货 投诉
storage persistence database save 存储 数据库: lose disk write read record file corrupt full survive crash durable power_cut flash table 丢失 写入 断电 掉电
migration schema 迁移: column table index rename alter drop backfill lock 字段 索引
backup restore recovery 备份 恢复: lose delete accident disaster wipe fire ransomware 误删 丢失
sync replication offline 同步: conflict device both merge tablet reconnect diverge overwrite same 冲突 离线
cache cdn 缓存: stale old outdated refresh purge fresh 刷新
performance benchmark budget 性能: slow fast latency memory cpu fps frame profile allocation lag stutter bottleneck speed 卡顿 耗时 变慢
power battery 功耗 电池: drain flat last sleep charge energy 续航 耗电 没电
notification reminder email messaging 通知 提醒: text sms push spam inbox bounce unsubscribe send 短信 邮件 推送
api contract compatibility versioning semver 接口 兼容: break rename remove deprecate client consumer downstream caller public endpoint response field stable 调用 下游
translation localization i18n locale 翻译 国际化: language french german spanish japanese chinese english arabic string text plural rtl unit 语言 英文 文案
accessibility a11y 无障碍: keyboard contrast blind voiceover talkback focus color_blind
network connectivity uplink transport 网络 通信: signal connection disconnect packet bandwidth firewall port ip wifi ping 断网 信号 掉线
queue job worker scheduler 队列 任务: retry background stuck backlog poison cron twice pile 积压 重试
ingestion import etl pipeline 导入 采集: late arrive load source upstream feed rerun raw 上游
search index ranking 搜索: result relevance query typo find 结果 排序
cost budget 成本: bill expensive spend money cheap save 花费 省钱
dependency license 依赖 许可: library package upgrade gpl vendor third-party npm crate 第三方
contributing convention style review 规范 贡献: pr commit lint format name branch merge patch 提交 命名
inventory stock 库存: sell oversell sold_out warehouse quantity 超卖 卖完 缺货
order checkout booking 订单 下单: buy cart cancel reserve customer 购买 取消
serving inference 推理: predict endpoint latency online 预测
training 训练: gpu epoch checkpoint hyperparameter loss seed 显卡
logging log 日志: print trace debug verbose 打印
config configuration setting flag 配置: default override env variable toggle 默认 开关
concurrency threading 并发: race deadlock lock parallel share async block simultaneous 死锁 竞争
error exception 错误: throw raise catch panic code message fail 异常 报错
platform portability support 平台: windows linux mac browser arm old minimum version console 浏览器
plugin extension 插件: extend hook custom third-party 扩展
render graphics ui 渲染 界面: draw screen frame pixel shader flicker layout 画面
dns certificate ingress 域名 证书: expire https browser domain hostname renew resolve 过期
access iam 权限: ssh production credential grant shell contractor emergency 申请
dataset data 数据集: label sample split source download annotator 样本 标注
certification compliance 认证 合规: regulator legal country approve audit sell 法规 出口
`;

export const TOPIC_CUES: { names: string[]; cues: string[] }[] = TABLE.trim()
  .split("\n")
  .map((line) => {
    const [names = "", cues = ""] = line.split(": ");
    return { names: names.split(" "), cues: cues.split(" ") };
  });
