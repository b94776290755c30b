include(CMakePackageConfigHelpers)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/throng)
set(libraries throng)
foreach(part gameplay bullet tbb)
    set(has_${part} OFF)
    if(TARGET throng_${part})
        set_target_properties(throng_${part} PROPERTIES EXPORT_NAME ${part})
        list(APPEND libraries throng_${part})
        set(has_${part} ON)
    endif()
endforeach()

install(TARGETS ${libraries} EXPORT throng-targets INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY include/throng TYPE INCLUDE)
install(FILES LICENSE TYPE DOC)
install(EXPORT throng-targets NAMESPACE throng:: DESTINATION ${package_folder})

get_target_property(library_type throng TYPE)
configure_file(cmake/throng-config.cmake.in throng-config.cmake @ONLY)
write_basic_package_version_file(throng-config-version.cmake COMPATIBILITY SameMinorVersion)
install(FILES ${PROJECT_BINARY_DIR}/throng-config.cmake ${PROJECT_BINARY_DIR}/throng-config-version.cmake
    DESTINATION ${package_folder})
