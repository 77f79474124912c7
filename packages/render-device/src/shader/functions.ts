import { binary, coerce, Expr, type Float, type Operand } from './expr.js';
import type {
  FloatType,
  FloatVector,
  FunctionName,
  MatrixType,
  NumericType,
  ValueType,
} from './tree.js';

function call<T extends ValueType>(
  name: FunctionName,
  type: T,
  ...args: (Expr | number)[]
): Expr<T> {
  return new Expr(
    type,
    { kind: 'call', name },
    args.map((arg) => coerce(arg, type)),
  );
}

type Unary = <T extends FloatType>(x: Expr<T>) => Expr<T>;

export const abs: Unary = (x) => call('abs', x.type, x);
export const acos: Unary = (x) => call('acos', x.type, x);
export const asin: Unary = (x) => call('asin', x.type, x);
export const ceil: Unary = (x) => call('ceil', x.type, x);
export const cos: Unary = (x) => call('cos', x.type, x);
export const exp: Unary = (x) => call('exp', x.type, x);
export const exp2: Unary = (x) => call('exp2', x.type, x);
export const floor: Unary = (x) => call('floor', x.type, x);
/** `x - floor(x)`, so never negative. */
export const fract: Unary = (x) => call('fract', x.type, x);
export const inverseSqrt: Unary = (x) => call('inverseSqrt', x.type, x);
/** The natural logarithm. */
export const log: Unary = (x) => call('log', x.type, x);
export const log2: Unary = (x) => call('log2', x.type, x);
export const sign: Unary = (x) => call('sign', x.type, x);
export const sin: Unary = (x) => call('sin', x.type, x);
export const sqrt: Unary = (x) => call('sqrt', x.type, x);
export const tan: Unary = (x) => call('tan', x.type, x);
/** Change per pixel to the right. */
export const dpdx: Unary = (x) => call('dpdx', x.type, x);
/** Change per pixel downward. */
export const dpdy: Unary = (x) => call('dpdy', x.type, x);
export const fwidth: Unary = (x) => call('fwidth', x.type, x);
/** Clamps to 0..1. */
export const saturate: Unary = (x) => call('clamp', x.type, x, 0, 1);
export const oneMinus: Unary = (x) => binary('-', coerce(1, 'f32'), x);

export function atan2<T extends FloatType>(y: Expr<T>, x: Operand<T>): Expr<T> {
  return call('atan2', y.type, y, x);
}

/** `base` must not be negative. */
export function pow<T extends FloatType>(base: Expr<T>, exponent: Operand<T>): Expr<T> {
  return call('pow', base.type, base, exponent);
}

export function min<T extends NumericType>(a: Expr<T>, b: Operand<T>): Expr<T> {
  return call('min', a.type, a, b);
}

export function max<T extends NumericType>(a: Expr<T>, b: Operand<T>): Expr<T> {
  return call('max', a.type, a, b);
}

export function clamp<T extends NumericType>(
  x: Expr<T>,
  low: Operand<T>,
  high: Operand<T>,
): Expr<T> {
  return call('clamp', x.type, x, low, high);
}

/** `a` at a share of 0, and `b` at 1. */
export function mix<T extends FloatType>(a: Expr<T>, b: Operand<T>, share: Operand<T>): Expr<T> {
  return call('mix', a.type, a, b, share);
}

/** 0 where `x` is below `edge`, else 1. */
export function step<T extends FloatType>(edge: Operand<T>, x: Expr<T>): Expr<T> {
  return call('step', x.type, edge, x);
}

/** `low` must be below `high`. */
export function smoothstep<T extends FloatType>(
  low: Operand<T>,
  high: Operand<T>,
  x: Expr<T>,
): Expr<T> {
  return call('smoothstep', x.type, low, high, x);
}

/** The remainder of floats, with the sign of `divisor`. */
export function mod<T extends FloatType>(x: Expr<T>, divisor: Operand<T>): Expr<T> {
  const by = coerce(divisor, x.type);
  return x.sub(floor(x.div(by)).mul(by));
}

export function dot<T extends FloatVector>(a: Expr<T>, b: NoInfer<Expr<T>>): Expr<'f32'> {
  return new Expr('f32', { kind: 'call', name: 'dot' }, [a, coerce(b, a.type)]);
}

export function length(v: Expr<FloatVector>): Expr<'f32'> {
  return new Expr('f32', { kind: 'call', name: 'length' }, [v]);
}

export function normalize<T extends FloatVector>(v: Expr<T>): Expr<T> {
  return call('normalize', v.type, v);
}

export function cross(a: Expr<'vec3'>, b: Expr<'vec3'>): Expr<'vec3'> {
  return call('cross', 'vec3', a, b);
}

/** `incident` points at the surface, and `normal` has unit length. */
export function reflect(incident: Expr<'vec3'>, normal: Expr<'vec3'>): Expr<'vec3'> {
  return call('reflect', 'vec3', incident, normal);
}

export function transpose<T extends MatrixType>(matrix: Expr<T>): Expr<T> {
  return call('transpose', matrix.type, matrix);
}

type Bits = Expr<'u32'>;
type Bool = Expr<'bool'>;

/** The remainder of integers that are not negative. */
export function remainder<T extends 'i32' | 'u32'>(x: Expr<T>, divisor: Operand<T>): Expr<T> {
  return binary('%', x, divisor);
}

export const bitAnd = (a: Bits, b: Bits | number): Bits => binary('&', a, b);
export const bitOr = (a: Bits, b: Bits | number): Bits => binary('|', a, b);
export const bitXor = (a: Bits, b: Bits | number): Bits => binary('^', a, b);
export const shiftLeft = (a: Bits, count: Bits | number): Bits => binary('<<', a, count);
export const shiftRight = (a: Bits, count: Bits | number): Bits => binary('>>', a, count);

export const and = (a: Bool, b: Bool): Bool => binary('&&', a, b, 'bool');
export const or = (a: Bool, b: Bool): Bool => binary('||', a, b, 'bool');
export const not = (a: Bool): Bool =>
  new Expr('bool', { kind: 'operator', operator: '!' }, [coerce(a, 'bool')]);

/** Computes both values and picks one. To skip costly work, use `branch`. */
export function select<T extends NumericType>(
  condition: Bool,
  whenTrue: Expr<T>,
  whenFalse: Operand<T>,
): Expr<T>;
export function select(condition: Bool, whenTrue: Float, whenFalse: Float): Expr<'f32'>;
export function select(condition: Bool, whenTrue: Expr | number, whenFalse: Expr | number): Expr {
  const type = whenTrue instanceof Expr ? whenTrue.type : 'f32';
  const args = [coerce(condition, 'bool'), coerce(whenTrue, type), coerce(whenFalse, type)];
  return new Expr(type, { kind: 'select' }, args);
}
