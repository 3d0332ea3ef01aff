resource "random_password" "locker" {
  length  = 12
  special = false
}

resource "random_pet" "site" {}

resource "terraform_data" "locker" {
  for_each = toset([random_pet.site.id, substr(random_password.locker.result, 0, 3)])
}
