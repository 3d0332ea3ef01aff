variable "team" {
  type = string
}

variable "regions" {
  type = set(string)
}

locals {
  tags = {
    Team   = var.team
    Budget = "retail"
  }
}

resource "aws_dynamodb_table" "orders" {
  name         = "shop-orders-v2"
  billing_mode = "PAY_PER_REQUEST"
  hash_key     = "id"
  tags         = local.tags

  attribute {
    name = "id"
    type = "S"
  }
}

resource "aws_iam_policy" "orders" {
  name = "shop-orders"

  policy = jsonencode({
    Version   = "2012-10-17"
    Statement = [{ Effect = "Allow", Action = ["dynamodb:GetItem"], Resource = aws_dynamodb_table.orders.arn }]
  })
}

resource "aws_cloudwatch_log_group" "shop" {
  for_each = var.regions

  name              = "/shop/${each.key}"
  retention_in_days = 30
  tags              = local.tags
}

resource "aws_sns_topic" "orders" {
  for_each = var.regions

  name = "shop-orders-${each.key}"
  tags = local.tags
}

resource "aws_sns_topic" "alerts" {
  name = "shop-alarms"
}
