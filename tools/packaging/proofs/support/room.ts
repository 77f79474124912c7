const box = ([x, y, z], [X, Y, Z]) => `{
( ${x} 0 0 ) ( ${x} 1 0 ) ( ${x} 0 1 ) wall 0 0 0 1 1
( 0 ${y} 0 ) ( 0 ${y} 1 ) ( 1 ${y} 0 ) wall 0 0 0 1 1
( 0 0 ${z} ) ( 1 0 ${z} ) ( 0 1 ${z} ) wall 0 0 0 1 1
( ${X} 0 0 ) ( ${X} 0 1 ) ( ${X} 1 0 ) wall 0 0 0 1 1
( 0 ${Y} 0 ) ( 1 ${Y} 0 ) ( 0 ${Y} 1 ) wall 0 0 0 1 1
( 0 0 ${Z} ) ( 0 1 ${Z} ) ( 1 0 ${Z} ) wall 0 0 0 1 1
}`;

/** A sealed room with a light and two spawn points, as a .map file. */
export const ROOM = `{
"classname" "worldspawn"
${box([-144, -272, -16], [144, 272, 0])}
${box([-144, -272, 128], [144, 272, 144])}
${box([-144, -272, 0], [-128, 272, 128])}
${box([128, -272, 0], [144, 272, 128])}
${box([-128, -272, 0], [128, -256, 128])}
${box([-128, 256, 0], [128, 272, 128])}
}
{
"classname" "light"
"origin" "0 96 96"
"light" "350"
}
{
"classname" "info_player_deathmatch"
"origin" "0 -192 24"
"angle" "90"
}
{
"classname" "info_player_deathmatch"
"origin" "0 192 24"
"angle" "270"
}
`;
