//! C functions whose parameters are a list of types, written `(A, (B, ()))`.

/// A type that LuaJIT's FFI knows.
pub trait CType: Copy {
    fn c_name() -> String;
}

macro_rules! c_types {
    ($($type:ty = $name:literal),*) => {$(
        impl CType for $type {
            fn c_name() -> String {
                $name.into()
            }
        }
    )*};
}
c_types!(
    () = "void",
    bool = "bool",
    u8 = "uint8_t",
    i16 = "int16_t",
    i32 = "int32_t",
    usize = "size_t",
    f64 = "double"
);

impl<T: CType> CType for *const T {
    fn c_name() -> String {
        format!("const {} *", T::c_name())
    }
}

impl<T: CType> CType for *mut T {
    fn c_name() -> String {
        format!("{} *", T::c_name())
    }
}

/// What a C function does with its `List` of arguments.
pub trait Entry<List> {
    type Returned: CType;

    /// # Safety
    /// Only the Lua wrapper that was written for the function may call it.
    unsafe fn enter(arguments: List) -> Self::Returned;
}

pub trait Signature: Sized {
    /// The address and the C type of a function that takes these arguments to `E`.
    fn function<E: Entry<Self>>() -> (usize, String);
}

macro_rules! list {
    () => { () };
    ($first:ident $($rest:ident)*) => { ($first, list!($($rest)*)) };
}

/// Implements [`Signature`] for this list and for each shorter one.
macro_rules! signatures {
    () => { signatures!(@one); };
    ($first:ident $($rest:ident)*) => { signatures!(@one $first $($rest)*); signatures!($($rest)*); };
    (@one $($item:ident)*) => {
        impl<$($item: CType),*> Signature for list!($($item)*) {
            fn function<E: Entry<Self>>() -> (usize, String) {
                #[allow(non_snake_case)]
                unsafe extern "C" fn enter<E: Entry<list!($($item)*)>, $($item),*>($($item: $item),*) -> E::Returned {
                    // SAFETY: the caller vouches for the arguments.
                    unsafe { E::enter(list!($($item)*)) }
                }
                let parameters: &[String] = &[$($item::c_name()),*];
                let c_type = format!("{} (*)({})", E::Returned::c_name(), parameters.join(", "));
                ((enter::<E, $($item),*> as *const ()).expose_provenance(), c_type)
            }
        }
    };
}
signatures!(T1 T2 T3 T4 T5 T6 T7 T8 T9);
