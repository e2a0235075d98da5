#include "base/error.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>

void error_set(struct error *error, struct position position, const char *format, ...)
{
    error->position = position;
    error->system_code = 0;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
}

void error_set_system(struct error *error, const char *format, ...)
{
    const int code = errno;
    char action[sizeof error->message - 128];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(action, sizeof action, format, arguments);
    va_end(arguments);
    error_set(error, NOWHERE, "%s: %s", action, strerror(code));
    error->system_code = code;
}
