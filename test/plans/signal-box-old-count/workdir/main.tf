resource "random_id" "lever" {
  byte_length = 2
}

resource "random_pet" "box" {}

module "signals" {
  source = "./modules/signals"
  levers = ["${random_id.lever.hex}", "home"]
  box    = "${random_pet.box.id}"
}
