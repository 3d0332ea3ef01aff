terraform {
  required_providers {
    aws = { source = "registry.terraform.io/hashicorp/aws" }
    random = { source = "registry.terraform.io/hashicorp/random" }
  }
}

provider "aws" {
  region                      = "us-east-1"
  skip_credentials_validation = true
  skip_metadata_api_check     = true
  s3_use_path_style           = true
  max_retries                 = 1
}
