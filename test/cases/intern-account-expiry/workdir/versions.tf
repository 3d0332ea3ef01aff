terraform {
  required_providers {
    postgresql = {
      source  = "registry.terraform.io/hashicorp/postgresql"
      version = "1.26.0"
    }
  }
}
