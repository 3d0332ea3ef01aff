variable "films" {
  default = ["Metropolis", "Nosferatu", "Sunrise"]
}

variable "screens" {
  default = { north = 120, south = 95 }
}

resource "local_file" "page" {
  for_each = var.screens
  filename = "out/${each.key}.txt"
  content = templatefile("${path.module}/page.tftpl", { name = each.key, films = var.films })
}

resource "terraform_data" "listing" {
  input = join(",", var.films)
}

resource "terraform_data" "boot" {
  triggers_replace = filesha256("${path.module}/boot.sh")
}

resource "terraform_data" "after_boot" {
  input = terraform_data.boot.id
}

resource "terraform_data" "seats" {
  for_each = var.screens
  input = each.value
}

resource "terraform_data" "total" {
  input = sum(values(var.screens))
}

resource "terraform_data" "reload" {
  triggers_replace = { for k, f in local_file.page : k => f.content_md5 }
}

