variable "retention" {
  default = 90
}

resource "aws_sns_topic" "frost" {
  name = "frost-warnings"
}

resource "aws_cloudwatch_log_group" "sensors" {
  for_each = toset(["apples", "pears"])

  name              = "/orchard/${each.key}"
  retention_in_days = var.retention
}

resource "aws_dynamodb_table" "harvest" {
  name         = "harvest"
  billing_mode = "PAY_PER_REQUEST"
  hash_key     = "row"

  attribute {
    name = "row"
    type = "S"
  }
}

resource "aws_ssm_parameter" "table" {
  name  = "/orchard/table"
  type  = "String"
  value = aws_dynamodb_table.harvest.arn
}
