// The exceptions that Dartfield throws. Every message is one line that names the cause and, where
// there is one, the remedy.
#pragma once

#include <stdexcept>

namespace dartfield {

/// The base of every failure that the library reports.
class Error : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// The request or an input file is wrong, or past a stated limit. Trying again will not help.
class InvalidRequest : public Error {
public:
    using Error::Error;
};

/// The named backend cannot run on this machine, or was left out of this build.
class BackendUnavailable : public Error {
public:
    using Error::Error;
};

/// The host or the device had too little memory free.
class OutOfMemory : public Error {
public:
    using Error::Error;
};

/// `Options::stop` asked for the work to end.
class Cancelled : public Error {
public:
    Cancelled() : Error("sampling was cancelled") {}
};

}  // namespace dartfield
