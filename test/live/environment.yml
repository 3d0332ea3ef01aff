# The tests also need terraform-provider-aws=3.74.1. Its package asks for Terraform 0.12, so add it with --no-deps.
name: faultline-live
channels: [conda-forge]
dependencies:
  - terraform=1.15
  - opentofu=1.11
  - terragrunt=1
  - terraform-provider-local
  - terraform-provider-null
  - terraform-provider-random
  - terraform-provider-time=0.9.1
  - zsh
  - powershell
