/** With a decimal comma, Fortran's exponent or a comma after it, as some exporters write. */
const NUMBER = /^([+-]?(?:\d+(?:[.,]\d*)?|[.,]\d+))(?:[ed]([+-]?\d+))?,?$/i;
/** How C libraries print what is not a number. */
export const NOT_FINITE = /^[+-]?(nan|inf|1[.,]#)/i;

/** A number as OBJ and MTL files spell it, or nothing if `word` is not one. */
export function parseNumber(word: string): number | undefined {
  const match = NUMBER.exec(word);
  if (match) return Number(`${match[1].replace(',', '.')}e${match[2] ?? 0}`);
  return NOT_FINITE.test(word) ? NaN : undefined;
}
