resource "random_integer" "shift" {
  min = 0
  max = 1
}

resource "random_pet" "glaze" {}

locals {
  kilns = random_integer.shift.result == 0 ? { gas = random_pet.glaze.id } : { wood = "ash" }
}

resource "terraform_data" "firing" {
  for_each = merge({ test = "none" }, local.kilns)
  input    = each.value
}
