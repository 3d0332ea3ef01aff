terraform {
  required_providers {
    local = { source = "registry.terraform.io/hashicorp/local" }
    random = { source = "registry.terraform.io/hashicorp/random" }
  }
}
