resource "random_id" "suffix" {
  byte_length = 4
}

resource "random_pet" "keeper" {
  length = 3
}

module "hive" {
  source = "./modules/hive"
  name   = "hive-${random_id.suffix.hex}"
  keeper = random_pet.keeper.id
}
