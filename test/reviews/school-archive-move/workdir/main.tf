module "grades" {
  source = "./archive"
  name   = "grades"
}

resource "aws_ssm_parameter" "log_group" {
  name  = "/school/log-group"
  type  = "String"
  value = module.grades.log_group
}

resource "aws_iam_user" "staff" {
  for_each = toset(["nurse", "librarian"])
  name     = each.key
}

resource "aws_sns_topic" "bell" {
  name = "bell"
}

resource "aws_sns_topic" "closures" {
  name = "closures"
}

resource "aws_ssm_parameter" "closures" {
  name  = "/school/closures"
  type  = "String"
  value = aws_sns_topic.closures.arn
}
