variable "branches" {
  type = map(object({ ovens = number, tier = string }))
}

variable "menu" {
  default = "summer"
}

locals {
  flour = { small = 40, large = 120 }
}

module "branch" {
  source   = "./branch"
  for_each = var.branches

  name  = each.key
  ovens = each.value.ovens
  flour = local.flour[each.value.tier]
  menu  = var.menu
}

resource "local_file" "directory" {
  filename = "out/branches.txt"
  content  = join("\n", [for name, branch in module.branch : "${name} ${branch.code}"])
}

resource "terraform_data" "newsletter" {
  input = "The ${var.menu} menu is here, every Friday"
}
