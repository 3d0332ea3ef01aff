variable "name" {}
resource "local_file" "score" {
  filename = "out/${var.name}.score"
  content = "for ${var.name}"
}

output "path" {
  value = local_file.score.filename
}
