resource "terraform_data" "score" {}

output "title" {
  value = "Spring concert"
}
