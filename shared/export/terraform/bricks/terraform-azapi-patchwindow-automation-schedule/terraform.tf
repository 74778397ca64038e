terraform {
  required_version = ">= 1.4.0" # For terraform_data

  required_providers {
    azapi = {
      source  = "Azure/azapi"
      version = ">= 2.12.0"
    }
  }
}
