// A stand-in for package:http, over dart:io. It sends plain bodies, and nothing else.

import 'dart:convert';
import 'dart:io';

class Client {
  Future<HttpClientResponse> send(BaseRequest request) async {
    final client = HttpClient();
    final sending = await client.openUrl(request.method, request.url);
    request.headers.forEach(sending.headers.set);
    sending.contentLength = request.bodyBytes.length;
    sending.add(request.bodyBytes);
    final response = await sending.close();
    client.close();
    return response;
  }
}

class Response {
  Response(this.statusCode, this.headers, this.bodyBytes);

  static Future<Response> fromStream(HttpClientResponse response) async {
    final headers = {'content-type': '${response.headers.contentType}'};
    return Response(response.statusCode, headers, await response.expand((part) => part).toList());
  }

  final int statusCode;
  final Map<String, String> headers;
  final List<int> bodyBytes;
  String get body => utf8.decode(bodyBytes);
}

class BaseRequest {
  BaseRequest(this.method, this.url, {Future<void>? abortTrigger});

  final String method;
  final Uri url;
  final headers = <String, String>{};
  List<int> bodyBytes = [];
  set body(String text) => bodyBytes = utf8.encode(text);

  // The generated code names these, for forms and uploads, which the API does not have.
  dynamic bodyFields, contentLength, fields, files, sink;
}

typedef AbortableRequest = BaseRequest;
typedef AbortableStreamedRequest = BaseRequest;
typedef AbortableMultipartRequest = BaseRequest;
typedef MultipartRequest = BaseRequest;

abstract class MultipartFile {
  int get length;
  Stream<List<int>> finalize();
}

abstract class ClientException implements Exception {}
