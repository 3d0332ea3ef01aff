variable "settings" {
  type = any
}

resource "random_pet" "yard" {}

module "gate" {
  source = "../gate"
  count  = can(var.settings.token) ? 1 : 0
  yard   = random_pet.yard.id
}
