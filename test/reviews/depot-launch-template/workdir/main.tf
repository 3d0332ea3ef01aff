variable "environment" {}
variable "agent" {}

locals {
  prefix = "parcel-depot-${var.environment}"
}

resource "aws_launch_template" "scanner" {
  name          = "depot-scanner"
  instance_type = "t3.small"

  user_data = base64encode(<<-EOT
    #!/bin/sh
    install-agent --version ${var.agent}
    start-scanner
  EOT
  )
}

resource "aws_ssm_parameter" "template" {
  name           = "/depot/template"
  type           = "String"
  insecure_value = "version ${aws_launch_template.scanner.latest_version}"
}

resource "aws_ssm_parameter" "agent" {
  name  = "/depot/agent"
  type  = "String"
  value = var.agent
}

resource "aws_cloudwatch_log_group" "parcels" {
  name = "/${local.prefix}/parcels"
}

resource "aws_sns_topic" "late" {
  name = "${local.prefix}-late"
}

resource "aws_iam_policy" "notify" {
  name = "depot-notify"
  policy = jsonencode({
    Version   = "2012-10-17"
    Statement = [{ Effect = "Allow", Action = ["sns:Publish", "sns:Subscribe"], Resource = aws_sns_topic.late.arn }]
  })
}

resource "aws_ebs_volume" "spool" {
  availability_zone = "us-east-1a"
  size              = 20
  tags              = { Environment = var.environment }
}

resource "aws_iam_user" "driver" {
  name = "driver"
}
