import { comment } from '../../syntax/hcl/nodes';
import { printHcl } from '../../syntax/hcl/print';

/** TFLint asks every module for versions, which a Wrapper must leave to its Bricks. */
export const wrapperHeading = printHcl([
  comment('tflint-ignore-file: terraform_required_version'),
  comment('A Wrapper sets no versions: it inherits them from its Bricks.'),
]);
