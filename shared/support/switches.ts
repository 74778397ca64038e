// Excel writes TRUE and FALSE in the language that it runs in.
const yes =
  /^(true|yes|y|on|1|enabled|ja|oui|s[ií]|wahr|vrai|verdadero|verdadeiro|vero|waar|sant|sann|sand|tosi|prawda|pravda|igaz|истина|doğru)$/i;
const no =
  /^(false|no|n|off|0|disabled|nein|nee|non|falsch|faux|falso|onwaar|falskt|usann|falsk|epätosi|fałsz|nepravda|hamis|ложь|yanl[ıi]ş)$/i;

/** What a cell of a list says to a question of yes or no. Null if it says neither. */
export function switchIn(text: string): boolean | null {
  if (yes.test(text)) return true;
  return no.test(text) ? false : null;
}
