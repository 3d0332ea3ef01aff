variable "list" {}

data "local_file" "list" {
  filename = var.list
}

resource "terraform_data" "stall" {
  count = length(split("\n", trimspace(data.local_file.list.content)))
}
