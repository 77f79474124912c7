/**
 * The back end that the page's address asks for with `?backend=`, in any letter case. It suits
 * `createDevice`'s `prefer`.
 * @param names Those that count. Default: any.
 */
export function requestedBackend<const Name extends string = string>(
  names?: readonly Name[],
): Name | undefined {
  const search = typeof location === 'undefined' ? '' : location.search;
  const asked = new URLSearchParams(search).get('backend')?.toLowerCase() as Name | undefined;
  return asked && (!names || names.includes(asked)) ? asked : undefined;
}
