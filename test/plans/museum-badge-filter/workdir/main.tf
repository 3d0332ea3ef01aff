resource "random_string" "code" {
  length = 6
}
resource "random_pet" "label" {}

locals {
  doors = {
    front = { code = "open", label = random_pet.label.id }
    vault = { code = random_string.code.result, label = "vault" }
  }
}

module "badges" {
  source = "./modules/badges"
  doors  = local.doors
}
