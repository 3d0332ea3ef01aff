terraform {
  required_providers {
    local = { source = "registry.terraform.io/hashicorp/local" }
    random = { source = "registry.terraform.io/hashicorp/random" }
  }
}

variable "name" {}
variable "port" {}

resource "random_pet" "host" {
  prefix = var.name
}

resource "local_file" "unit" {
  filename = "out/${var.name}.service"
  content  = <<-EOT
    [Service]
    ExecStart=/usr/bin/${var.name} --port ${var.port}
    Restart=always
  EOT
}

resource "terraform_data" "probe" {
  input = { name = var.name, seconds = 10 }
}

output "route" {
  value = "${random_pet.host.id}:${var.port}"
}
