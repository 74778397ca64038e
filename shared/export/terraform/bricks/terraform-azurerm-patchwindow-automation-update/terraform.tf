terraform {
  required_version = ">= 1.4.0" # For terraform_data

  required_providers {
    azurerm = {
      source  = "hashicorp/azurerm"
      version = ">= 4.0.0"
    }
  }
}
