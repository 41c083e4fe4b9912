// Gives OkHttp 3, which is the one that Debian has, the Kotlin spellings of OkHttp 5.
package okhttp5

import java.io.File
import okhttp3.*

fun Map<String, String>.toHeaders() = Headers.of(this)
fun String.toHttpUrlOrNull() = HttpUrl.parse(this)
fun String.toMediaTypeOrNull() = MediaType.parse(this)
fun String.toRequestBody(type: MediaType?) = RequestBody.create(type, this)
fun ByteArray.toRequestBody(type: MediaType? = null) = RequestBody.create(type, this)
fun File.asRequestBody(type: MediaType?) = RequestBody.create(type, this)

val HttpUrl.encodedPathSegments get() = encodedPathSegments()
val Response.body get() = body()
val Response.code get() = code()
val Response.headers get() = headers()
val Response.message get() = message()
