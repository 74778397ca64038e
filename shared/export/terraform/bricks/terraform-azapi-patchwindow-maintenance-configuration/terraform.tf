terraform {
  required_version = ">= 1.5.0" # For plantimestamp

  required_providers {
    azapi = {
      source  = "Azure/azapi"
      version = ">= 2.12.0"
    }
  }
}
