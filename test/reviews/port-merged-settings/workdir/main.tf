variable "owner" {}
variable "ha" {
  type = bool
}
variable "secret" {
  sensitive = true
}

locals {
  base = { Site = "quay" }
  tags = merge(local.base, { Owner = var.owner })
}

module "east" {
  source = "./crane"
  name = "east"
  tags = local.tags
}

module "west" {
  source = "./crane"
  name = "west"
  tags = local.tags
  reach = 45
}

resource "terraform_data" "standby" {
  count = var.ha ? 1 : 0
  input = "standby"
}

resource "terraform_data" "db" {
  input = { replicas = var.ha ? 3 : 1, tags = local.base }
}

resource "terraform_data" "pager" {
  input = "${var.owner}-oncall"
}

resource "terraform_data" "login" {
  triggers_replace = sha256(var.secret)
}

resource "terraform_data" "vault" {
  input = { key = var.secret, ttl = 60 }
}

