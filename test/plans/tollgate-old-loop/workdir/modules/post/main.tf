variable "peer" {}

resource "null_resource" "post" {
  triggers = { peer = var.peer }
}

output "id" {
  value = null_resource.post.id
}
