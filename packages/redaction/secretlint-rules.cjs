// CommonJS, because only require() can load a rule at the moment that it is needed without making callers async.
module.exports = {
  anthropic: () => require("@secretlint/secretlint-rule-anthropic").creator,
  aws: () => require("@secretlint/secretlint-rule-aws").creator,
  github: () => require("@secretlint/secretlint-rule-github").creator,
  npm: () => require("@secretlint/secretlint-rule-npm").creator,
  openai: () => require("@secretlint/secretlint-rule-openai").creator,
  sendgrid: () => require("@secretlint/secretlint-rule-sendgrid").creator,
  slack: () => require("@secretlint/secretlint-rule-slack").creator,
};
