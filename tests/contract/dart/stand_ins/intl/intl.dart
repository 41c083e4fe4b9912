// A stand-in for package:intl, which is only for dates without a time. The API has none.

class DateFormat {
  DateFormat(String pattern);
}
