variable "tenants" {
  type = map(object({ image = string, retention = number }))
}

variable "password" {
  type      = string
  sensitive = true
}

locals {
  tags = { Project = "juniper", Environment = "prod" }
}

module "tenant" {
  source   = "./tenant"
  for_each = var.tenants

  name      = each.key
  image     = each.value.image
  retention = each.value.retention
  password  = "${var.password}-${each.key}"
  tags      = merge(local.tags, { Tenant = each.key })
}
