provider "aws" {
  region                      = "us-east-1"
  access_key                  = "mock"
  secret_key                  = "mock"
  skip_credentials_validation = true
  skip_metadata_api_check     = true
  skip_requesting_account_id  = true
  skip_get_ec2_platforms      = true

  default_tags {
    tags = local.tags
  }
}

locals {
  tags = { network = aws_vpc.valley.id }
}

resource "aws_vpc" "valley" {
  cidr_block = "10.0.0.0/16"
}

resource "aws_sns_topic" "wind" {}
