resource "random_pet" "lamp" {
  keepers {
    lens = "fresnel"
  }
}

resource "null_resource" "logbook" {
  triggers {
    lamp = "${random_pet.lamp.id}"
  }

  lifecycle {
    prevent_destroy = true
  }
}
