variable "logins" {
  type      = map(string)
  sensitive = true
}

module "staff" {
  source = "./modules/staff"
  logins = var.logins
}

resource "terraform_data" "login" {
  for_each = module.staff.logins
  input    = each.value
}
