package dev.thymus.lab.bench;

import java.net.URI;
import java.util.List;
import java.util.Map;

/**
 * A POST to repeat, and how to tell that its reply is right.
 *
 * @param body holds {@link #NUMBER} wherever the request's serial number goes
 * @param markers texts that a right reply holds, each followed by one and the same serial number
 */
record Workload(URI url, Map<String, String> headers, String body, List<String> markers) {
  static final String NUMBER = "{n}";
}
