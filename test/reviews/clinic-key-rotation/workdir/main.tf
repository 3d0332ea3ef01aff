variable "db_password" {
  sensitive = true
}

variable "region" {}

variable "pool" {
  default = 25
}

resource "random_password" "session" {
  length = 24
}

resource "local_sensitive_file" "app" {
  filename = "out/app.env"
  content  = "DB=${var.db_password}\nSESSION=${random_password.session.result}\nPOOL=${var.pool}\n"
}

resource "local_sensitive_file" "backup" {
  filename = "out/backup.env"
  content  = "PGPASSWORD=${var.db_password}\nREGION=${var.region}\n"
}

resource "terraform_data" "restart" {
  input = "app-${var.region}"

  lifecycle {
    replace_triggered_by = [local_sensitive_file.app]
  }
}

resource "local_file" "motd" {
  filename = "out/motd"
  content  = "Clinic ${var.region}"
}

resource "terraform_data" "banner" {
  input = local_file.motd.id
}

resource "random_id" "build" {
  byte_length = 4
}

resource "terraform_data" "image" {
  input = "clinic:${random_id.build.hex}-pool${var.pool}"
}
