import { noCodeSchedules } from '../../shared/code/code-schedules';
import { programmeOf } from '../../shared/programme/programme';
import { loadExport } from '../../shared/workspace/effect/exported';
import { read } from './core';
import { project } from './projects';

export const ofProject = (schedules, changes = {}) =>
  programmeOf('folder', read(project(schedules, changes)), noCodeSchedules);
export const ofCode = (files) => loadExport(new Map(Object.entries<string>(files))).programme;

/** A maintenance configuration at 22:00 UTC. The values are HCL. */
export const configuration = ({
  name = '"prod"',
  recur = '"Month Second Tuesday Offset4"',
  duration = '"02:00"',
} = {}) => `
resource "azurerm_maintenance_configuration" "this" {
  name                     = ${name}
  resource_group_name      = "rg"
  location                 = "westeurope"
  scope                    = "InGuestPatch"
  in_guest_user_patch_mode = "User"
  window {
    start_date_time = "2027-01-01 22:00"
    duration        = ${duration}
    time_zone       = "UTC"
    recur_every     = ${recur}
  }
}
`;
