resource "aws_route53_zone" "sky" {
  name = "sky.example"
}

resource "aws_sns_topic" "alerts" {}

resource "aws_ssm_parameter" "server" {
  for_each = { for server in aws_route53_zone.sky.name_servers : server => aws_sns_topic.alerts.arn }
  name     = "/dns/${each.key}"
  type     = "String"
  value    = each.value
}
