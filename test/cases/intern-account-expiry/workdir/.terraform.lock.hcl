# This file is maintained automatically by "tofu init".
# Manual edits may be lost in future updates.

provider "registry.terraform.io/hashicorp/postgresql" {
  version     = "1.26.0"
  constraints = "1.26.0"
  hashes = [
    "h1:a5W+NtHOOEbZL0LNTyVGYlIaLNn/xoo0hkslX/a/7FQ=",
  ]
}
