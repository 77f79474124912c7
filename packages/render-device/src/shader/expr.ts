import { checkCoercion, checkLiteral, checkOperands, checkSwizzle } from '#shader-checks';
import type {
  BindGroupLayout,
  FloatVector,
  MatrixType,
  NumericType,
  Operation,
  Operator,
  TextureRead,
  ValueType,
} from './tree.js';
import { isMatrix, scalarOf, sizeOf, vectorOf } from './value-types.js';
import type { ScalarOf, VectorOf } from './value-types.js';

/** @internal Where a uniform or texture is bound. Its group index is known once a shader lists it. */
export interface Slot {
  readonly layout: BindGroupLayout;
  readonly binding: string;
}

/** @internal A loop's arguments are its count, each variable's first value, then each next value. */
export interface Loop {
  readonly kind: 'loop';
}

/** @internal */
export type Recipe =
  | Exclude<Operation, { kind: 'local' | 'varying' | 'uniform' | 'texture' }>
  | (Slot & { readonly kind: 'uniform'; readonly field: string })
  | (Slot & { readonly kind: 'texture'; readonly read: TextureRead })
  | { readonly kind: 'interpolated'; readonly flat: boolean }
  | { readonly kind: 'branch' }
  | Loop
  // Variable 0 is the counter. With the loop as its argument, it is the value after the loop.
  | { readonly kind: 'variable'; readonly loop: Loop; readonly variable: number };

/** A number is taken as a constant. */
export type Float = Expr<'f32'> | number;

/** A value of type `T`, or one scalar for all of its components. */
export type Operand<T extends ValueType> = NoInfer<Expr<T> | Expr<ScalarOf<T>>> | number;

type Scalar = 'f32' | 'i32' | 'u32';
type Component = 'x' | 'y' | 'z' | 'w';

/**
 * A value that a shader computes. It never changes: each operation gives a new one. What is used
 * twice is computed once, and what no output needs is left out.
 */
export class Expr<T extends ValueType = ValueType> {
  readonly type: T;
  /** @internal */
  readonly recipe: Recipe;
  /** @internal */
  readonly args: readonly Expr[];

  /** @internal */
  constructor(type: T, recipe: Recipe, args: readonly Expr[] = []) {
    this.type = type;
    this.recipe = recipe;
    this.args = args;
  }

  add<V extends FloatVector>(this: Expr<'f32'>, other: Expr<V>): Expr<V>;
  add<V extends NumericType | MatrixType>(this: Expr<V>, other: Operand<V>): Expr<V>;
  add(other: Expr | number): Expr {
    return binary('+', this, other);
  }

  sub<V extends FloatVector>(this: Expr<'f32'>, other: Expr<V>): Expr<V>;
  sub<V extends NumericType | MatrixType>(this: Expr<V>, other: Operand<V>): Expr<V>;
  sub(other: Expr | number): Expr {
    return binary('-', this, other);
  }

  /** Component by component, or the linear algebra product when this is a matrix. */
  mul(this: Expr<'mat4'>, other: Expr<'vec4'>): Expr<'vec4'>;
  mul(this: Expr<'mat3'>, other: Expr<'vec3'>): Expr<'vec3'>;
  mul<V extends FloatVector>(this: Expr<'f32'>, other: Expr<V>): Expr<V>;
  mul<V extends NumericType | MatrixType>(this: Expr<V>, other: Operand<V>): Expr<V>;
  mul(other: Expr | number): Expr {
    return binary('*', this, other);
  }

  div<V extends FloatVector>(this: Expr<'f32'>, other: Expr<V>): Expr<V>;
  div<V extends NumericType>(this: Expr<V>, other: Operand<V>): Expr<V>;
  div(other: Expr | number): Expr {
    return binary('/', this, other);
  }

  negate(): Expr<T> {
    return new Expr(this.type, { kind: 'operator', operator: '-' }, [this]);
  }

  lessThan<V extends Scalar>(this: Expr<V>, other: Operand<V>): Expr<'bool'> {
    return binary('<', this, other, 'bool');
  }

  greaterThan<V extends Scalar>(this: Expr<V>, other: Operand<V>): Expr<'bool'> {
    return binary('>', this, other, 'bool');
  }

  atMost<V extends Scalar>(this: Expr<V>, other: Operand<V>): Expr<'bool'> {
    return binary('<=', this, other, 'bool');
  }

  atLeast<V extends Scalar>(this: Expr<V>, other: Operand<V>): Expr<'bool'> {
    return binary('>=', this, other, 'bool');
  }

  equals<V extends Scalar>(this: Expr<V>, other: Operand<V>): Expr<'bool'> {
    return binary('==', this, other, 'bool');
  }

  /** Picks components, as in `swizzle('zyx')`. */
  swizzle(components: Component): Expr<ScalarOf<T>>;
  swizzle(components: `${Component}${Component}`): Expr<VectorOf<T, 2>>;
  swizzle(components: `${Component}${Component}${Component}`): Expr<VectorOf<T, 3>>;
  swizzle(components: `${Component}${Component}${Component}${Component}`): Expr<VectorOf<T, 4>>;
  swizzle(components: string): Expr {
    const { type } = this;
    checkSwizzle(type, components);
    return new Expr(vectorOf(type, components.length), { kind: 'swizzle', components }, [this]);
  }

  /** A matrix's column, or a vector's component. */
  at(this: Expr<'mat4'>, index: Expr<'i32'> | number): Expr<'vec4'>;
  at(this: Expr<'mat3'>, index: Expr<'i32'> | number): Expr<'vec3'>;
  at<V extends NumericType>(this: Expr<V>, index: Expr<'i32'> | number): Expr<ScalarOf<V>>;
  at(index: Expr<'i32'> | number): Expr {
    const type = vectorOf(this.type, isMatrix(this.type) ? sizeOf(this.type) : 1);
    return new Expr(type, { kind: 'index' }, [this, coerce(index, 'i32')]);
  }

  get x(): Expr<ScalarOf<T>> {
    return this.swizzle('x');
  }

  get y(): Expr<ScalarOf<T>> {
    return this.swizzle('y');
  }

  get z(): Expr<ScalarOf<T>> {
    return this.swizzle('z');
  }

  get w(): Expr<ScalarOf<T>> {
    return this.swizzle('w');
  }

  get xy(): Expr<VectorOf<T, 2>> {
    return this.swizzle('xy');
  }

  get zw(): Expr<VectorOf<T, 2>> {
    return this.swizzle('zw');
  }

  get xyz(): Expr<VectorOf<T, 3>> {
    return this.swizzle('xyz');
  }
}

/** Gives a number, or a scalar of the same kind, the type `type`. */
export function coerce<T extends ValueType>(value: Expr | number, type: T): Expr<T> {
  const scalar = scalarOf(type);
  if (typeof value === 'number') {
    checkLiteral(value, scalar);
    value = new Expr(scalar, { kind: 'literal', value });
  }
  checkCoercion(value, type);
  return value.type === type ? (value as Expr<T>) : new Expr(type, { kind: 'construct' }, [value]);
}

export function binary<T extends ValueType>(
  operator: Operator,
  left: Expr,
  other: Expr | number,
  resultType?: T,
): Expr<T> {
  const right = other instanceof Expr ? other : coerce(other, scalarOf(left.type));
  checkOperands(operator, left, right, resultType);
  const { type } = sizeOf(right.type) > 1 ? right : left;
  return new Expr(resultType ?? (type as T), { kind: 'operator', operator }, [left, right]);
}
