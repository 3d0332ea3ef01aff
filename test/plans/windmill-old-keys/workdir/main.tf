resource "random_pet" "sail" {
  keepers = { cloth = "linen" }
}

resource "random_pet" "cap" {}

resource "null_resource" "part" {
  for_each = toset([random_pet.cap.id, random_pet.sail.id])
}
