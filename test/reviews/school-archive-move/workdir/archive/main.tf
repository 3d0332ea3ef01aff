terraform {
  required_providers {
    aws = { source = "registry.terraform.io/hashicorp/aws" }
  }
}

variable "name" {}

resource "aws_cloudwatch_log_group" "this" {
  name              = "/school/${var.name}"
  retention_in_days = 365
}

resource "aws_ecr_repository" "this" {
  name = "school-${var.name}"
}

output "log_group" {
  value = aws_cloudwatch_log_group.this.arn
}
