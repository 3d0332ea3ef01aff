variable "ports" {
  type = list(number)
}

locals {
  tags = { Team = "harbour" }
}

resource "aws_vpc" "main" {
  cidr_block = "10.8.0.0/16"
  tags       = local.tags
}

resource "aws_subnet" "dock" {
  for_each = { a = 1, b = 7 }

  vpc_id            = aws_vpc.main.id
  availability_zone = "us-east-1${each.key}"
  cidr_block        = cidrsubnet(aws_vpc.main.cidr_block, 8, each.value)
  tags              = merge(local.tags, { Name = "dock-${each.key}" })
}

resource "aws_security_group" "cranes" {
  name   = "cranes"
  vpc_id = aws_vpc.main.id

  dynamic "ingress" {
    for_each = var.ports

    content {
      protocol    = "tcp"
      from_port   = ingress.value
      to_port     = ingress.value
      cidr_blocks = [aws_vpc.main.cidr_block]
    }
  }
}

resource "aws_ssm_parameter" "ports" {
  name           = "/harbour/ports"
  type           = "String"
  insecure_value = join(",", var.ports)
}

resource "aws_ssm_parameter" "subnets" {
  name           = "/harbour/subnets"
  type           = "String"
  insecure_value = join(",", [for subnet in aws_subnet.dock : subnet.id])
}

resource "aws_cloudwatch_log_group" "flow" {
  name              = "/harbour/flow"
  retention_in_days = 14
}
