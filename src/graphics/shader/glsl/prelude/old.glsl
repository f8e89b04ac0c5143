
// Before 11, a shader had the fixed-function names of GLSL 1.20, and not the names that came later.
#undef ArrayImage
#undef CubeImage
#undef VolumeImage
#undef texture2D
#undef ViewSpaceFromLocal
#undef ClipSpaceFromView
#undef ClipSpaceFromLocal
#undef ViewNormalFromLocal
#define Texel Texel
#define _tex0_ love_VideoFrame

#define gl_ModelViewMatrix love_ViewSpaceFromLocal
#define gl_ModelViewMatrixInverse inverse(love_ViewSpaceFromLocal)
#define gl_ModelViewMatrixTranspose transpose(love_ViewSpaceFromLocal)
#define gl_ModelViewMatrixInverseTranspose transpose(inverse(love_ViewSpaceFromLocal))
#define gl_ProjectionMatrix love_ClipSpaceFromView
#define gl_ProjectionMatrixInverse inverse(love_ClipSpaceFromView)
#define gl_ProjectionMatrixTranspose transpose(love_ClipSpaceFromView)
#define gl_ProjectionMatrixInverseTranspose transpose(inverse(love_ClipSpaceFromView))
#define gl_ModelViewProjectionMatrix love_ClipSpaceFromLocal
#define gl_ModelViewProjectionMatrixInverse inverse(love_ClipSpaceFromLocal)
#define gl_ModelViewProjectionMatrixTranspose transpose(love_ClipSpaceFromLocal)
#define gl_ModelViewProjectionMatrixInverseTranspose transpose(inverse(love_ClipSpaceFromLocal))
#define gl_NormalMatrix love_ViewNormalFromLocal
#define gl_NormalScale 1.0
#define LOVE_FOUR_IDENTITIES mat4(1.0), mat4(1.0), mat4(1.0), mat4(1.0)
#define gl_TextureMatrix mat4[8](LOVE_FOUR_IDENTITIES, LOVE_FOUR_IDENTITIES)
#define gl_TextureMatrixInverse gl_TextureMatrix
#define gl_TextureMatrixTranspose gl_TextureMatrix
#define gl_TextureMatrixInverseTranspose gl_TextureMatrix

// Only those that the pixel stage reads take any room.
varying vec4 love_TexCoord[8], love_FrontColor, love_SecondaryColor;
varying float love_FogFragCoord;
#define gl_TexCoord love_TexCoord
#define gl_FogFragCoord love_FogFragCoord

#ifdef VERTEX
vec4 love_Unread;
#define ftransform() (love_ClipSpaceFromLocal * VertexPosition)
#define gl_Vertex VertexPosition
#define gl_Normal vec3(0.0, 0.0, 1.0)
#define gl_FogCoord 0.0
#define gl_SecondaryColor vec4(0.0, 0.0, 0.0, 1.0)
#define gl_MultiTexCoord0 VertexTexCoord
#define gl_MultiTexCoord1 vec4(0.0, 0.0, 0.0, 1.0)
#define gl_MultiTexCoord2 vec4(0.0, 0.0, 0.0, 1.0)
#define gl_MultiTexCoord3 vec4(0.0, 0.0, 0.0, 1.0)
#define gl_MultiTexCoord4 vec4(0.0, 0.0, 0.0, 1.0)
#define gl_MultiTexCoord5 vec4(0.0, 0.0, 0.0, 1.0)
#define gl_MultiTexCoord6 vec4(0.0, 0.0, 0.0, 1.0)
#define gl_MultiTexCoord7 vec4(0.0, 0.0, 0.0, 1.0)
#define gl_Color vec4(1.0)
#define gl_FrontColor love_FrontColor
#define gl_FrontSecondaryColor love_SecondaryColor
#define gl_BackColor love_Unread
#define gl_BackSecondaryColor love_Unread
#define gl_ClipVertex love_Unread
#else
#define gl_Color love_FrontColor
#define gl_SecondaryColor love_SecondaryColor
// Nothing made up for a Canvas being upside down.
#define gl_FrontFacing (gl_FrontFacing != (love_Rows.x > 0.0))
#endif

// In 0.9, LÖVE's attributes and varyings were OpenGL's own, and there were no gamma functions.
#ifdef LOVE_BEFORE_0_10
#undef ConstantColor
#undef gammaToLinear
#undef linearToGamma
#undef gammaCorrectColor
#undef gammaCorrectColorFast
#undef gammaCorrectColorPrecise
#undef unGammaCorrectColor
#undef unGammaCorrectColorFast
#undef unGammaCorrectColorPrecise
#undef gl_Color
#undef gl_FrontColor
#define VaryingTexCoord love_TexCoord[0]
#ifdef VERTEX
uniform Image _tex0_;
#define VertexColor (love_ConstantColor * VertexColor)
#define gl_Color VertexColor
#define gl_FrontColor VaryingColor
#else
#define gl_Color VaryingColor
#endif
#endif
